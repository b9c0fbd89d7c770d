#include "language/availability.h"
#include "support/checks.h"
#include "workers/analyser_client.h"

using namespace kp;

class DialectTest : public QObject {
    Q_OBJECT

    AnalyserClient m_analyser;

private slots:
    void clangKnowsWhatTheDeviceAdvertises_data() {
        QTest::addColumn<QByteArray>("statement");
        QTest::addColumn<int>("language");
        QTest::addColumn<QByteArray>("extensions");
        QTest::addColumn<QByteArray>("without");
        const auto row = [](const char* statement, int language, const char* extensions, const char* without) {
            QTest::newRow(statement) << QByteArray(statement) << language << QByteArray(extensions)
                                     << QByteArray(without);
        };
        row("*v = work_group_reduce_add(1)", 300, "__opencl_c_work_group_collective_functions", "collective_functions");
        row("*v = sub_group_reduce_add(1)", 300, "__opencl_c_subgroups", "cl_khr_subgroups");
        row("*v = get_sub_group_id()", 120, "cl_intel_subgroups", "cl_khr_subgroups");
        row("*v = sub_group_shuffle_xor(1, 1u)", 200, "cl_khr_subgroups cl_khr_subgroup_shuffle", "subgroup_shuffle");
        row("*v = sub_group_ballot(1).x", 300, "cl_khr_subgroups cl_khr_subgroup_ballot", "subgroup_ballot");
        row("*v = intel_sub_group_block_read(v)", 120, "cl_intel_subgroups", "cl_intel_subgroups");
        row("*v = intel_sub_group_block_read_uc4((global uchar*)v).w", 300,
            "cl_intel_subgroups cl_intel_subgroups_char", "cl_intel_subgroups_char");
        row("*v = amd_bitalign(*v, 1u, 2u)", 120, "cl_amd_media_ops", "cl_amd_media_ops");
        row("*v = amd_bfe(*v, 1u, 2u)", 200, "cl_amd_media_ops2", "cl_amd_media_ops2");
        row("atomic_fetch_add((global atomic_uint*)v, 1)", 300,
            "__opencl_c_atomic_order_seq_cst __opencl_c_atomic_scope_device", "seq_cst");
    }

    void clangKnowsWhatTheDeviceAdvertises() {
        QFETCH(QByteArray, statement);
        QFETCH(int, language);
        QFETCH(QByteArray, extensions);
        QFETCH(QByteArray, without);
        const auto read = [&](const Strings& offered) {
            const SourceText text{"/k/k.cl", "kernel void k(global uint* v) { " + statement.toStdString() + "; }"};
            return m_analyser.analyse(
                {{text}, {.version = 300, .extensions = offered, .defaultLanguage = language}, true}, {});
        };
        const auto offered = read(splitWords(extensions.toStdString()));
        COMPARE_TEXT(offered->diagnostics.empty() ? "" : offered->diagnostics[0].text, "");
        QVERIFY(offered->kernels.at(0).parameters.at(0).isWritten);
        QVERIFY(offered->includedFiles.empty());
        QCOMPARE(offered->functions.size(), std::size_t{1});

        const Message refusal = read({"cl_khr_fp64"})->diagnostics.at(0);
        VERIFY_CONTAINS(refusal.text, "This device lacks");
        VERIFY_CONTAINS(refusal.text, without.toStdString());
        QVERIFY(refusal.fixes.empty());
    }

    void whatOnlyTheDriverCanKnowIsNoError() {
        const SourceText text{"/k/k.cl", "#pragma OPENCL EXTENSION cl_intel_novelty : enable\n"
                                         "kernel void k(global int* v) { *v = intel_novelty(1); }"};
        const Messages said = m_analyser.analyse({{text}, {.extensions = {"cl_intel_novelty"}}}, {})->diagnostics;
        QCOMPARE(said.size(), std::size_t{1});
        QCOMPARE(said[0].severity, Severity::Warning);
        QCOMPARE(said[0].where.line, 2);
    }

    void theAdviceFitsTheDevice() {
        const auto advice = [](int version, const Strings& options = {}) {
            const Target target{.version = version, .extensions = {}, .newestLanguage = version};
            return absenceOf("work_group_barrier", target, options).value_or(Absence()).explanation;
        };
        VERIFY_CONTAINS(advice(300), "-cl-std=CL3.0");
        VERIFY_CONTAINS(advice(200), "-cl-std=CL2.0");
        VERIFY_CONTAINS(advice(120), "it has only 1.2");
        COMPARE_TEXT(advice(300, {"-cl-std=CL2.0"}), "");
        QVERIFY(!absenceOf("work_group_size", {}, {}));
    }
};

SUITE(DialectTest)
#include "dialect_test.moc"
