#include "base/lists.h"
#include "data/type.h"
#include "support/sandbox.h"

#include <random>

using namespace kp;

namespace {

/// Declares seeded random structs and unions, each of which may hold the ones before it.
class RecordMaker {
public:
    std::string declare(int number) {
        std::string text = fmt::format("typedef {} {} {{", pick({"struct", "struct", "struct", "union"}),
                                       pick({"", "", "", "__attribute__((packed))"}));
        for (unsigned member = 0, count = 1 + m_random() % 4; member < count; ++member) {
            const std::string type = number > 0 && m_random() % 5 == 0
                                         ? fmt::format("T{}", m_random() % number)
                                         : pick({"char", "uchar", "short", "int", "ulong", "float", "double"}) +
                                               pick({"", "", "", "2", "3", "4", "8"});
            text += fmt::format(" {} m{}{} {};", type, member, pick({"", "", "", "[2]"}),
                                pick({"", "", "", "", "__attribute__((aligned(32)))"}));
        }
        return text + fmt::format(" }} T{};\n", number);
    }

private:
    std::string pick(const Strings& choices) { return choices[m_random() % choices.size()]; }

    std::mt19937 m_random{1};
};

std::string oneItem(const std::string& buffers, const std::string& args = "{}") {
    return buffers + "\nsteps = [{ kernel = 'k', global = 1, args = " + args + " }]";
}

} // namespace

class TypesTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

private slots:
    void layoutsAreTheDevices() {
        constexpr int count = 40;
        RecordMaker maker;
        std::string source;
        Strings parameters;
        std::string buffers;
        for (int number = 0; number < count; ++number) {
            source += maker.declare(number);
            parameters.push_back(fmt::format("global T{0}* p{0}", number));
            buffers += fmt::format("buffers.p{}.shape = 1\n", number);
        }
        source += "kernel void k(" + join(parameters, ", ") + ", global long* out) {\n";
        m_sandbox.write("k.cl", source + "}");
        const Answer inspected = m_sandbox.kernelpad("inspect k.cl");
        VERIFY_STATUS(inspected, "ok");

        nlohmann::json ours;
        for (int number = 0; number < count; ++number) {
            const nlohmann::json& parameter = inspected.lines[0]["kernels"][0]["parameters"][number];
            source += fmt::format("*out++ = sizeof(T{});\n", number);
            ours.push_back(parameter["size"]);
            for (const nlohmann::json& field : parameter["fields"]) {
                // A lane has no address, so each vector is measured by its first.
                std::string name = field["name"];
                const std::string last = split(name, '.').back();
                if (!last.starts_with('m') && last != "x" && last != "s0")
                    continue;
                name.resize(name.size() - (last.starts_with('m') ? 0 : last.size() + 1));
                source += fmt::format("*out++ = (global char*)&p{0}->{1} - (global char*)p{0};\n", number, name);
                ours.push_back(field["offset"]);
            }
        }
        const Answer answer =
            m_sandbox.run(source + "}", oneItem(buffers + fmt::format("buffers.out.shape = {}", ours.size())));
        VERIFY_STATUS(answer, "ok");
        COMPARE_TEXT(answer.values("out"), ours.dump());
    }

    void everyVectorGoesByValueAndInBuffers() {
        Strings parameters;
        std::string body;
        std::string setup;
        Strings args;
        for (const std::string base :
             {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"})
            for (const int lanes : {1, 2, 3, 4, 8, 16}) {
                const std::string type = base + (lanes == 1 ? "" : std::to_string(lanes));
                Strings values;
                while (std::ssize(values) < lanes)
                    values.push_back(std::to_string(values.size() + 1));
                body += fmt::format("kernel void add_{0}(global {0}* p, {0} v) {{ p[1] += v; }}\n", type);
                setup += fmt::format("buffers.b_{0} = {{ shape = 2, init.fill = '20 * i + lane' }}\nexpect.b_{0}.fill "
                                     "= 'i ? 21 + 2 * lane : lane'\n",
                                     type);
                args.push_back(fmt::format("{{ kernel = 'add_{0}', global = 1, args = ['b_{0}', [{1}]] }}", type,
                                           join(values, ", ")));
            }
        VERIFY_STATUS(m_sandbox.run(body, setup + "steps = [" + join(args, ", ") + "]", "--device oclgrind"), "ok");
    }

    void halvesEnumsAndUnions() {
        const Answer answer = m_sandbox.run(R"(
            typedef enum { OFF = -1, ON = 5 } Mode;
            typedef struct { union { uchar low; uint whole; }; bool flag; Mode mode; } Odd;
            kernel void k(global half* h, global Odd* odd, Mode mode, global float* missing, constant int table[2], global void* raw) {
                vstore_half(vload_half(0, h) * 2, 1, h);
                odd->low += table[1];
                odd->flag = missing == 0;
                odd->mode = mode;
                *(global uchar*)raw = 9;
            })",
                                            oneItem("buffers = { h.init.values = [0.1, 0], odd.init.values = [256, 0, "
                                                    "'OFF'], table.init.values = [1, 2], raw.shape = 1 }",
                                                    "{ mode = 'ON', missing = 'NULL' }"));
        COMPARE_TEXT(answer.said(), "ok\n");
        COMPARE_TEXT(answer.values("h"), "[0.1,0.2]");
        COMPARE_TEXT(answer.values("odd"), "[258,1,5]");
        COMPARE_TEXT(answer.values("raw"), "[9]");
    }

    void imagesOfEachDimension() {
        const Answer answer = m_sandbox.run(
            R"(
            kernel void k(read_only image1d_t line, read_only image3d_t cube, write_only image2d_t out, sampler_t s) {
                write_imagef(out, (int2)(1, 1), read_imagef(line, s, 1.25f) + convert_float4(read_imagei(cube, (int4)(1, 0, 1, 0))));
            })",
            oneItem("buffers.line = { format = 'RGBA UNORM_INT8', shape = 2, init.fill = '255 * (i == 0)' }\n"
                    "buffers.cube = { shape = [2, 2, 2], init.fill = '10 * i + lane' }\nbuffers.out.shape = [2, 2]",
                    "{ s = { normalized = true, addressing = 'REPEAT' } }"));
        VERIFY_STATUS(answer, "ok");
        VERIFY_CONTAINS(answer.values("out"), "0.0,51.0,52.0,53.0,54.0]");
    }

    void theDriversOwnMacrosChooseTheType() {
        for (const std::string other : {"double", "int"}) {
            const Answer answer =
                m_sandbox.run("#if POCL_DEVICE_ADDRESS_BITS == 64\ntypedef " + other +
                                  " real;\n#else\ntypedef float real;\n#endif\n"
                                  "typedef struct { real a; } S;\nkernel void k(global S* v) { v->a = 3; }",
                              oneItem("buffers.v.shape = 1"));
            COMPARE_TEXT(answer.values("v"), other == "int" ? "[3]" : "[3.0]");
        }
    }

    void anotherTypeIsAllowedWithAWarning() {
        const Answer answer = m_sandbox.run("kernel void k(global float* v) { *v = 1; }",
                                            oneItem("buffers.v = { type = 'uint', shape = 1 }"));
        VERIFY_CONTAINS(answer.said(), "warning");
        COMPARE_TEXT(answer.values("v"), "[1065353216]");
    }

    void wrongArgumentsAreNamed() {
        const std::string source = "kernel void k(float2 v, uchar n) {}";
        VERIFY_CONTAINS(m_sandbox.run(source, oneItem("", "{ v = 1, n = 1 }")).said(), "float2 holds 2 numbers");
        VERIFY_CONTAINS(m_sandbox.run(source, oneItem("", "{ v = [1, 2], n = 256 }")).said(), "256 does not fit uchar");
        VERIFY_CONTAINS(m_sandbox.run(source, oneItem("", "{ v = [1, 2] }")).said(),
                        "Nothing is given for the parameter n");
        VERIFY_CONTAINS(m_sandbox.run(source, oneItem("", "{ v = [1, 2], n = 1, m = 1 }")).said(), "no parameter 'm'");
    }
};

SUITE(TypesTest)
#include "types_test.moc"
