#include "base/process.h"
#include "support/processes.h"
#include "support/sandbox.h"

using namespace kp;

class LanguageTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;
    const std::string m_steps = "buffers.v.shape = 2\nsteps = [{ kernel = 'k', global = 2 }]\n";

    static std::string storing(const std::string& value) {
        return "kernel void k(global int* v) { v[get_global_id(0)] = " + value + "; }";
    }

private slots:
    void clangReadsTheLanguageThatTheDriverCompiles() {
        const std::string compiled = m_sandbox.run(storing("__OPENCL_C_VERSION__"), m_steps).at("/buffers/v/values/0");
        m_sandbox.write("k.cl", "kernel void k(global struct { char c[__OPENCL_C_VERSION__]; }* v) {}");
        const auto read = [&] {
            return m_sandbox
                .kernelpad("inspect k.cl --device portable", {"XDG_CACHE_HOME=" + m_sandbox.path("cache").string()})
                .at("/kernels/0/parameters/0/size");
        };
        COMPARE_TEXT(read(), compiled);
        // The answer is remembered: the driver is not asked again.
        m_sandbox.write("cache/kernelpad/languages/" + listing(m_sandbox.path("cache/kernelpad/languages")), "200");
        COMPARE_TEXT(read(), "200");
    }

    void atomicTypesAreElements() {
        const Answer answer = m_sandbox.run(R"(typedef struct { atomic_uint hits; atomic_float last; } Tally;
            kernel void k(global atomic_int* v, global atomic_float* f, global Tally* t) {
                work_group_barrier(CLK_GLOBAL_MEM_FENCE);
                atomic_fetch_add(v, 2); atomic_store(f, 1.5f); atomic_fetch_add(&t->hits, 1);
            })",
                                            m_steps + "buffers.f.shape = 1\nbuffers.t.shape = 1");
        COMPARE_TEXT(answer.said(), "ok\n");
        COMPARE_TEXT(answer.values("v") + answer.values("f") + answer.at("/buffers/t/values/0"), "[4,0][1.5]2");
        COMPARE_TEXT(m_sandbox.kernelpad("inspect k.cl").said(), "ok\n");
    }

    void aMissingFunctionIsExplained() {
        const Answer old = m_sandbox.run(storing("get_global_linear_id()"), m_steps, "--device oclgrind");
        VERIFY_STATUS(old, "build-error");
        VERIFY_CONTAINS(old.said(), "Put -cl-std=CL2.0 in the build options");
        const Answer lacking = m_sandbox.run(storing("amd_bfe(1u, 2u, 3u)"), m_steps);
        VERIFY_STATUS(lacking, "unsupported");
        VERIFY_CONTAINS(lacking.said(), "This device lacks amd_bfe");
        // PoCL 3 declares this one, and then cannot link it.
        const Answer unlinked =
            m_sandbox.run(storing("work_group_reduce_add(1)"), "options = '-cl-std=CL2.0'\n" + m_steps);
        if (containsText(unlinked.at("/build_log"), "linking"))
            VERIFY_CONTAINS(unlinked.said(), "This device lacks work_group_reduce_add");
    }

    void aGroupsPrivateArraysFitTheStack() {
        m_sandbox.write("k.cl", R"(kernel void k(global int* v) {
            int table[8192], i = get_global_id(0);
            for (int j = 0; j < 8192; ++j) table[j] = v[i] + j;
            barrier(CLK_LOCAL_MEM_FENCE);
            v[i] = table[v[i]];
        })");
        m_sandbox.write("k.run.toml", "buffers.v = { shape = 1024, init.fill = 'i' }\nexpect.v.fill = '2 * i'\n"
                                      "steps = [{ kernel = 'k', global = 1024, local = 1024 }]");
        for (const std::string device : {"pthread", "basic"})
            VERIFY_STATUS(m_sandbox.kernelpad("run k.cl", {"POCL_DEVICES=" + device}), "ok");
    }

    void macrosAndFoldersComeFromTheCommand() {
        m_sandbox.write("my lib/one.h", "#define ONE 1");
        m_sandbox.write("src/k.cl", "#include <one.h>\n" + storing("ADD(ONE, LENGTH())"));
        m_sandbox.write("src/k.run.toml", m_steps + "defines.ADD = 0");
        const Answer answer = m_sandbox.execute(programFolder() / "kernelpad",
                                                {"run", "src/k.cl", "--json", "-I", "my lib", "--define",
                                                 "ADD(a, b)=((a) + (b))", "--define", "LENGTH()=sizeof \"a \\\"b\""});
        COMPARE_TEXT(nlohmann::json::parse(answer.output)
                         .value("/buffers/v/values"_json_pointer, nlohmann::json(answer.output))
                         .dump(),
                     "[6,6]");
        VERIFY_CONTAINS(m_sandbox.kernelpad("run src/k.cl -Inowhere").said(), "no folder 'nowhere'");
        VERIFY_CONTAINS(m_sandbox.kernelpad("run src/k.cl --define F(x=1").said(), "NAME(PARAMETERS)=VALUE");
    }
};

SUITE(LanguageTest)
#include "language_test.moc"
