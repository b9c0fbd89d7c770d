#include "instrumenter/program_writer.h"

#include "base/lists.h"
#include "instrumenter/function_writer.h"

namespace kp {
namespace {

void forEachDeclaration(const clang::DeclContext& scope, const std::function<void(const clang::Decl&)>& visit) {
    for (const clang::Decl* declaration : scope.decls()) {
        visit(*declaration);
        if (const auto* inner = dyn_cast<clang::DeclContext>(declaration))
            forEachDeclaration(*inner, visit);
    }
}

class ProgramWriter {
public:
    ProgramWriter(const clang::ASTContext& context, Tokens& tokens)
        : m_context(context), m_tokens(tokens), m_types(context) {
        forEachDeclaration(*context.getTranslationUnitDecl(), [this](const clang::Decl& declaration) {
            if (m_tokens.isUsers(declaration.getLocation()))
                prepare(declaration);
        });
        findParts();
    }

    ProbedProgram write(const std::vector<ReadingError>& errors, const Strings& kernelNames) {
        for (const Part& part : m_parts)
            if (part.isDefinition && part.function->hasAttr<clang::OpenCLKernelAttr>() &&
                contains(kernelNames, usersNameOf(*part.function)))
                m_kernels.push_back(part.function);
        ProgramFacts facts(m_types, m_kernels);
        for (const ReadingError& error : errors)
            for (const Part& part : m_parts)
                if (const std::size_t token = m_tokens.indexOf(error.place);
                    part.isDefinition && contains(facts.functions(), part.function) &&
                    !facts.isLeftAlone(*part.function) && holds(part, token, error.place))
                    leaveAlone(facts, *part.function, error.place, "Clang cannot read it (" + error.text + ")");
        while (true)
            if (std::optional<ProbedProgram> program = attempt(facts))
                return std::move(*program);
    }

private:
    /// A declaration outside functions, or a function.
    struct Part {
        std::size_t first = 0;
        std::size_t end = 0;
        const FunctionDecl* function = nullptr;
        bool isDefinition = false;
    };

    static std::string usersNameOf(const FunctionDecl& function) {
        return function.getName() == mainAlias.data() ? "main" : function.getNameAsString();
    }

    bool holds(const Part& part, std::size_t token, clang::SourceLocation place) const {
        const clang::SourceRange range = part.function->getSourceRange();
        const clang::SourceManager& sources = m_context.getSourceManager();
        return token < m_tokens.size() ? token >= part.first && token < part.end
                                       : sources.isPointWithin(place, range.getBegin(), range.getEnd());
    }

    /// Changes the tokens so that our own text can name every type, assign every struct, and call what it needs.
    void prepare(const clang::Decl& declaration) {
        const auto* record = dyn_cast<clang::RecordDecl>(&declaration);
        if (record && !record->getIdentifier() && !record->isAnonymousStructOrUnion() &&
            record->isCompleteDefinition()) {
            const std::size_t brace = m_tokens.indexOf(record->getBraceRange().getBegin());
            m_types.giveTag(*record, fmt::format("kp_tag{}", brace));
            m_tokens[brace] = fmt::format("kp_tag{} {{", brace);
        }
        if (const auto* field = dyn_cast<clang::FieldDecl>(&declaration);
            field && m_context.getBaseElementType(field->getType()).isConstQualified())
            for (std::size_t token = m_tokens.indexOf(field->getLocation());
                 token-- > 0 && m_tokens[token] != ";" && !m_tokens[token].ends_with('{');)
                if (m_tokens[token] == "const")
                    m_tokens[token].clear();
        const auto* variable = dyn_cast<VarDecl>(&declaration);
        const auto* function =
            variable ? dyn_cast_or_null<FunctionDecl>(variable->getParentFunctionOrMethod()) : nullptr;
        if (function && function->getBody() && variable->getIdentifier() &&
            contains(std::array{"any", "mul_hi"}, variable->getNameAsString())) {
            const std::string name = variable->getNameAsString() + "_of_user";
            m_tokens[m_tokens.indexOf(variable->getLocation())] = name;
            forEachNode(function->getBody(), [&](const Stmt& node) {
                if (const auto* use = dyn_cast<clang::DeclRefExpr>(&node); use && use->getDecl() == variable)
                    m_tokens[m_tokens.indexOf(use->getLocation())] = name;
            });
        }
    }

    void findParts() {
        std::map<std::size_t, const FunctionDecl*> byName;
        for (const clang::Decl* declaration : m_context.getTranslationUnitDecl()->decls())
            if (const auto* function = dyn_cast<FunctionDecl>(declaration); function && !function->isImplicit())
                byName[m_tokens.indexOf(function->getLocation())] = function;
        Part part;
        int depth = 0;
        for (std::size_t token = 0; token < m_tokens.size(); ++token) {
            if (const auto named = byName.find(token); named != byName.end() && depth == 0)
                part.function = named->second;
            depth += m_tokens[token].ends_with('{') ? 1 : -(m_tokens[token] == "}");
            if (depth > 0 || (m_tokens[token] != ";" && !(m_tokens[token] == "}" && part.function)))
                continue;
            part.end = token + 1;
            part.isDefinition = m_tokens[token] == "}" && part.function->doesThisDeclarationHaveABody();
            m_parts.push_back(std::exchange(part, {token + 1}));
        }
    }

    void leaveAlone(ProgramFacts& facts, const FunctionDecl& function, clang::SourceLocation place,
                    const std::string& cause) {
        facts.leaveAlone(function);
        m_unchecked.push_back(
            {m_tokens.locate(place), fmt::format("all of {}, because {}", usersNameOf(function), cause)});
    }

    /// Those that are left alone, and all that their text names.
    std::set<const Part*> partsAsTheyStand(const ProgramFacts& facts) const {
        std::vector<const Part*> parts;
        std::multimap<std::string, const Part*> others;
        for (const Part& part : m_parts) {
            if (part.isDefinition && facts.isLeftAlone(*part.function))
                parts.push_back(&part);
            else if (part.function)
                others.emplace(part.function->getNameAsString(), &part);
        }
        for (std::size_t done = 0; done < parts.size(); ++done)
            for (std::size_t token = parts[done]->first; token < parts[done]->end; ++token)
                while (const auto named = others.extract(m_tokens[token]))
                    parts.push_back(named.mapped());
        return {parts.begin(), parts.end()};
    }

    std::string textAsItStands(const Part& part, ProbedProgram& program) const {
        std::string text = replacedWord(m_tokens.text(part.first, part.end), "kp_event", "event_t");
        program.traits.needsWholeLaunch = true;
        program.traits.hidesBarriers |=
            containsText(text, "barrier") || containsText(text, "work_group_") || containsText(text, "asm");
        return text;
    }

    std::string probedText(const Writing& writing, const FunctionDecl& function,
                           const std::set<const FunctionDecl*>& called) const {
        std::string text;
        for (const FunctionDecl* callee : writing.facts.calleesOf(function))
            if (!writing.facts.isLeftAlone(*callee) && !writing.facts.isLeftAlone(function))
                text += FunctionWriter(writing, *callee).helperHeading() + ";\n";
        if (called.contains(&function) && !writing.facts.isLeftAlone(function))
            text += FunctionWriter(writing, function).asHelper();
        if (contains(m_kernels, &function))
            text += FunctionWriter(writing, function).asKernel();
        return text;
    }

    /// Nothing if another function turned out to take no probes, which changes how its callers are written.
    std::optional<ProbedProgram> attempt(ProgramFacts& facts) {
        std::size_t mostParameters = 0;
        for (const FunctionDecl* kernel : m_kernels)
            mostParameters = std::max<std::size_t>(mostParameters, kernel->getNumParams());
        SiteTable sites(m_tokens, m_types, facts, mostParameters);
        sites.program().unchecked = m_unchecked;
        const Writing writing{m_context, m_tokens, m_types, facts, sites};
        const std::set<const Part*> unchanged = partsAsTheyStand(facts);
        std::set<const FunctionDecl*> called;
        for (const FunctionDecl* function : facts.functions())
            std::ranges::copy(facts.calleesOf(*function), std::inserter(called, called.end()));

        std::string text;
        for (const Part& part : m_parts) {
            if (!part.function ||
                (!part.function->getDefinition() && !part.function->hasAttr<clang::OpenCLKernelAttr>()))
                text += m_tokens.text(part.first, part.end);
            else if (unchanged.contains(&part) ||
                     (!part.isDefinition && facts.isLeftAlone(*part.function->getDefinition())))
                text += textAsItStands(part, sites.program());
            else
                text += m_tokens.directivesBefore(part.first);
            if (!part.isDefinition || !contains(facts.functions(), part.function))
                continue;
            try {
                text += probedText(writing, *part.function, called);
            } catch (const CannotProbe& obstacle) {
                if (facts.isLeftAlone(*part.function))
                    fail(Status::Unsupported, "Check cannot follow kernel {}: it has {}.", usersNameOf(*part.function),
                         obstacle.what);
                leaveAlone(facts, *part.function,
                           obstacle.node ? obstacle.node->getBeginLoc() : part.function->getLocation(),
                           "it has " + obstacle.what);
                return std::nullopt;
            }
        }
        if (!m_kernels.empty())
            text += FunctionWriter(writing, *m_kernels.front()).learningOuterVariables();
        for (const FunctionDecl* kernel : m_kernels)
            sites.program().kernels.push_back(describeKernel(*kernel, facts, sites));
        sites.program().text = sites.finish() + text;
        return std::move(sites.program());
    }

    ProbedKernel describeKernel(const FunctionDecl& kernel, const ProgramFacts& facts, SiteTable& sites) const {
        ProbedKernel described{usersNameOf(kernel)};
        for (const clang::ParmVarDecl* parameter : kernel.parameters()) {
            const QualType target = parameter->getType()->getPointeeType();
            described.grains.push_back(target.isNull() ? 1 : facts.grainOf(target, reachOf(target)));
        }
        std::set<std::size_t> shared;
        for (const FunctionDecl* function : facts.reachedFrom(kernel)) {
            std::vector<const VarDecl*> variables = facts.outerVariablesOf(*function);
            for (const clang::Decl* declaration : function->decls())
                if (const auto* variable = dyn_cast<VarDecl>(declaration); variable && !facts.isLeftAlone(*function))
                    variables.push_back(variable);
            for (const VarDecl* variable : variables)
                if (const PointerReach reach = reachOf(variable->getType());
                    reach == PointerReach::Local || reach == PointerReach::Global)
                    shared.insert(sites.idOf(*variable));
        }
        described.variables = {shared.begin(), shared.end()};
        return described;
    }

    const clang::ASTContext& m_context;
    Tokens& m_tokens;
    TypeText m_types;
    std::vector<Part> m_parts;
    std::vector<const FunctionDecl*> m_kernels;
    std::vector<Unchecked> m_unchecked;
};

} // namespace

ProbedProgram writeProgram(const clang::ASTContext& context, Tokens& tokens, const std::vector<ReadingError>& errors,
                           const Strings& kernels) {
    return ProgramWriter(context, tokens).write(errors, kernels);
}

} // namespace kp
