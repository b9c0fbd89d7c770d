#pragma once

#include "instrumenter/code.h"
#include "instrumenter/operands.h"
#include "instrumenter/site_table.h"
#include "protocol/probe_layout.h"

namespace kp {

/// What all the writing of one program shares.
struct Writing {
    const clang::ASTContext& context;
    const Tokens& tokens;
    const TypeText& types;
    const ProgramFacts& facts;
    SiteTable& sites;
};

/// Writes one function anew, with probes. Every expression is taken apart into statements, so that each access stands
/// alone and can be left out. Each group of members has a file, which is named above it.
class FunctionWriter {
public:
    FunctionWriter(const Writing& writing, const FunctionDecl& function);

    // functions.cpp
    std::string asKernel();
    std::string asHelper();
    std::string helperHeading() const;
    /// For the end of the program, where all variables outside functions are known and none is hidden.
    std::string learningOuterVariables();

private:
    using Kind = ProbeSite::Kind;
    using Mode = Code::Mode;

    struct Variable {
        std::string origin; ///< In a register: its pointer's object. In memory: its own.
        std::string unset;  ///< In a register: the mask of its lanes that have no value, if that is followed.
        bool isInMemory = false;
        bool hasMarks = false;
    };
    /// A loop or a switch that is being written.
    struct JumpTarget {
        bool isLoop = false;
        bool isInLockstep = false;
        std::string left; ///< In lockstep, the flag of those that have left it.
        std::string next; ///< In lockstep, the flag of those that wait for the next pass; otherwise its label.
        std::string value;
        std::string entered;
    };

    std::string parameterName(const clang::ParmVarDecl& parameter) const;
    std::string originName(const clang::ParmVarDecl& parameter) const;
    std::string describeKernelParameter(const clang::ParmVarDecl& parameter);
    std::string body();
    Operand callUsers(const CallExpr& call, const FunctionDecl& callee);
    Operand callUnprobed(const CallExpr& call, const std::string& name);

    // statements.cpp
    std::string statement(const Stmt* node);
    std::string block(const clang::CompoundStmt& node, Mode mode);
    void writeStatement(const Stmt& node);
    void writeLoop(const Stmt* first, const Expr* condition, const Expr* step, const Stmt& body, bool testsFirst);
    void writeSwitch(const clang::SwitchStmt& node);
    void writeJump(bool isContinue);
    void writeReturn(const clang::ReturnStmt& node);
    void writeAssembly(const clang::GCCAsmStmt& node);
    std::string caseValue(const Expr& constant) const;

    // lockstep.cpp
    std::string lockstep(const Stmt* node);
    void walkLoop(const Stmt* first, const Expr* condition, const Expr* step, const Stmt& body, bool testsFirst);
    void walkSwitch(const clang::SwitchStmt& node);
    std::string caseTest(const clang::SwitchCase& label, const std::string& value) const;
    /// In lockstep if `meets`.
    void branch(const std::string& condition, bool meets, const std::function<void()>& then,
                const std::function<void()>& otherwise);
    /// The work-item goes on with the others, but does nothing until it is turned on again.
    void turnOff(const std::string& flag);
    void planGotos();

    // variables.cpp
    void declare(const clang::DeclStmt& node);
    void declareVariable(const VarDecl& variable);
    void declareInRegister(const VarDecl& variable);
    void declareInMemory(const VarDecl& variable);
    std::string initialiser(const Expr& node);
    void adoptParameter(const clang::ParmVarDecl& parameter);
    /// Makes the object one that pointers from memory can be traced to.
    std::string learn(const std::string& origin, const std::string& pointer, PointerReach reach);
    const Variable& variableFor(const VarDecl& variable);
    std::string objectOf(const VarDecl& variable, const std::string& marks);
    std::string nameOf(const VarDecl& variable) const;
    bool livesInMemory(const VarDecl& variable) const;

    // expressions.cpp
    /// Every lane must have a value.
    Operand value(const Expr& node);
    /// Lanes without a value may come along.
    Operand carried(const Expr& node);
    /// As carried(), and arithmetic may be left open.
    Operand open(const Expr& node);
    void discard(const Expr& node);
    /// `result` holds temporaries, or nothing if there is no value.
    void assignTo(const Operand& result, const Expr& node);
    Operand cast(const CastExpr& node);
    Operand pointerCast(const CastExpr& node);
    Operand decay(const Expr& array, QualType pointer);
    Operand unary(const clang::UnaryOperator& node);
    Operand binary(const clang::BinaryOperator& node);
    Operand logical(const clang::BinaryOperator& node);
    Operand conditional(const clang::ConditionalOperator& node);
    Operand vectorLiteral(const clang::InitListExpr& node);
    Operand swizzle(const clang::ExtVectorElementExpr& node);
    bool isConstant(const Expr& node) const;
    std::string temporary(QualType type);
    std::string temporary(std::string_view type, std::string_view zero = "0");
    /// Its text is then a name, which later statements do not change.
    Operand kept(Operand operand, QualType type);
    /// Its text may then be used more than once.
    Operand named(Operand operand, QualType type);
    /// The object of a pointer that comes from memory or from a number.
    std::string lookUp(const std::string& pointer, QualType type);
    void requireAllSet(Operand& operand, const Stmt& node, QualType type);
    void requireAnySet(Operand& operand, const Stmt& node, QualType type);

    // arithmetic.cpp
    Operand arithmetic(clang::BinaryOperatorKind operation, Operand left, Operand right, QualType type,
                       const Expr& node, const Expr* rightNode);
    std::string wrapping(clang::BinaryOperatorKind operation, const std::string& left, const std::string& right,
                         QualType type, const Expr& node);
    std::string divisor(const std::string& left, const std::string& right, QualType type, const Expr& node);
    Operand converted(Operand operand, QualType from, QualType to, const Expr& node);
    void testConversion(const std::string& number, QualType from, QualType to, const Expr& node);
    Operand closed(Operand operand, QualType type, const Expr& node, const std::string& maker = {});
    Operand mathematics(const CallExpr& call, const std::string& name);
    void oddity(const Stmt& node, Kind kind, const std::string& subject, const std::string& condition);
    std::string splat(QualType type, const std::string& number) const;

    // lvalues.cpp
    Lvalue lvalue(const Expr& node);
    Lvalue pointee(const Operand& pointer, QualType type, const std::string& index = {});
    Lvalue element(const clang::ArraySubscriptExpr& node);
    Lvalue temporaryLvalue(const Operand& operand, QualType type);
    Operand load(const Lvalue& place, const Expr& node);
    Operand store(const Lvalue& place, Operand operand, const Expr& node);
    /// For ++ and +=. It returns the old value and the new.
    std::pair<Operand, Operand> modify(const Lvalue& place, const Expr& node,
                                       const std::function<Operand(Operand)>& change);
    Operand loadRegister(const Lvalue& place, const Expr& node);
    Operand storeRegister(const Lvalue& place, Operand operand, const Expr& node);
    void requireFields(const Operand& copy, const Expr& node);

    // accesses.cpp
    MemoryUse useOf(const Lvalue& place);
    MemoryUse useThrough(const Operand& pointer, QualType type, const std::string& offset, unsigned lanes);
    std::size_t accessSite(const Stmt& node, unsigned kind, const MemoryUse& use);
    /// The condition under which the access may be made.
    std::string allowance(const MemoryUse& use, std::size_t site, unsigned kind);
    /// Notes and counts an access. It returns a mask of the lanes that have no value, unless that cannot be.
    std::string touch(const MemoryUse& use, std::size_t site, const Stmt& node, unsigned kind,
                      const std::string& written = {}, const std::string& copy = "0");
    std::string reportUnlessAnySet(const MemoryUse& use, std::size_t site, const std::string& unset);
    /// For built-in functions, which read or write all of a place. `copy` is the event of a group copy.
    std::string loadThrough(const Lvalue& place, const Stmt& node, const std::string& copy = "0");
    void storeThrough(const Lvalue& place, const std::string& stored, const Stmt& node, const std::string& copy = "0");
    void count(const Stmt& node, PointerReach reach, const std::string& origin, unsigned kind);

    // builtins.cpp
    Operand call(const CallExpr& node);
    /// Without the conversions that the call makes by itself, so that a pointer keeps its own space.
    std::vector<Operand> argumentsOf(const CallExpr& call);
    Operand emitCall(const CallExpr& call, const std::string& name, const std::vector<Operand>& arguments);
    Operand print(const CallExpr& call);
    Operand vectorLoad(const CallExpr& call, const std::string& name);
    void vectorStore(const CallExpr& call, const std::string& name);
    Operand atomic(const CallExpr& call, const std::string& name);
    Operand secondResult(const CallExpr& call, const std::string& name);

    // images.cpp
    Operand imageAccess(const CallExpr& call, const std::string& name, bool writes);
    std::string samplerBits(const Expr& sampler);

    // group_calls.cpp
    void barrier(const CallExpr& call);
    void subGroupBarrier(const CallExpr& call);
    Operand collective(const CallExpr& call, const std::string& name);
    Operand groupCopy(const CallExpr& call);
    void waitForCopies(const CallExpr& call);

    const clang::ASTContext& m_context;
    const Tokens& m_tokens;
    const TypeText& m_types;
    const ProgramFacts& m_facts;
    SiteTable& m_sites;
    const FunctionDecl& m_function;

    Code m_code;
    bool m_isKernel = false;
    bool m_isQuiet = false; ///< See quietStatementsOf().
    bool m_walksInLockstep = false;
    std::map<const VarDecl*, Variable> m_variables;
    std::vector<JumpTarget> m_targets;
    std::string m_guardEnd; ///< The label that ends the guarded statement which is being written.
    std::set<const clang::GotoStmt*> m_walkedGotos;
    std::map<const clang::LabelDecl*, std::string> m_labelFlags; ///< Of those that wait to be turned on there.
};

/// The type of a call's argument, before the call has converted it.
QualType givenTypeOf(const CallExpr& call, unsigned index);

} // namespace kp
