#include "cli/command_line.h"

#include "base/lists.h"
#include "base/system.h"
#include "cli/options.h"
#include "cli/report.h"

#include <CLI/CLI.hpp>

namespace kp {
namespace {

void addList(CLI::App& command, const char* name, Strings& values, const char* form, const char* help) {
    command.add_option(name, values, help)->allow_extra_args(false)->type_name(form);
}

CLI::App& addCommand(CLI::App& app, const char* name, const char* help, CommandOptions& options) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.add_flag("--json", options.json, "Print one JSON object a line");
    addList(command, "--host", options.hosts, "COMMAND",
            "Starts a runner on another machine: 'ssh gpu-box kernelpad-runner'");
    command.add_option("--timeout", options.timeout, "For each build, run and host (default 60)")->type_name("SECONDS");
    return command;
}

CLI::App& addFileCommand(CLI::App& app, const char* name, const char* help, int maxFiles, CommandOptions& options) {
    CLI::App& command = addCommand(app, name, help, options);
    command.add_option("FILE", options.files, "A .cl source or a .run.toml setup")
        ->required()
        ->expected(1, maxFiles)
        ->type_name("");
    addList(command, "--device", options.devices, "DEVICE", "An id from 'devices', part of a name, gpu, cpu or all");
    addList(command, "--set", options.settings, "NAME=VALUE", "Change a constant or define of the setup");
    addList(command, "--define", options.defines, "NAME=VALUE", "Define a macro, which may take parameters");
    addList(command, "-I", options.includeFolders, "FOLDER", "Also look for headers there");
    command.add_option("--kernel", options.kernel, "The kernel to launch, if there is no setup")->type_name("NAME");
    command.add_flag("--allow-options", options.allowAnyOption, "Let the setup pass any option to the compiler");
    return command;
}

/// The window is a program of its own, so that commands do not wait for Qt to load.
[[noreturn]] void becomeWindow(char** argv, const Strings& files, const Strings& commands) {
    for (const std::string& file : files)
        if (std::error_code ignored; !exists(Path(file), ignored) && !Path(file).has_extension())
            refuse("{} is neither a command nor a file.{}", inQuotes(file), suggestion(file, commands));
    if (environment("DISPLAY").empty() && environment("WAYLAND_DISPLAY").empty() &&
        environment("QT_QPA_PLATFORM").empty())
        refuse("There is no display for the window. 'kernelpad --help' lists the commands that need none.");
    becomeProgram(programFolder() / "kernelpad-window", argv);
}

} // namespace

int runCommandLine(int argc, char** argv) {
    CommandOptions options;
    Strings windowFiles;
    CLI::App app("Kernelpad runs OpenCL kernels without host code. With no command it opens the window.", "kernelpad");
    app.set_version_flag("--version", "Kernelpad " KERNELPAD_VERSION);
    app.add_option("FILE", windowFiles, "Sources, setups or a folder of lessons to open in the window")->type_name("");
    app.require_subcommand(0, 1);

    CLI::App& devices = addCommand(app, "devices", "List platforms and devices", options);
    devices.add_flag("--peaks", options.peaks, "Measure each device's bandwidth and arithmetic peak");
    const CLI::App& inspect =
        addFileCommand(app, "inspect", "Show kernels, parameters and Clang's diagnostics", 1, options);
    CLI::App& run = addFileCommand(app, "run", "Build, run, show the buffers and match [expect]", -1, options);
    addList(run, "--save", options.saves, "BUFFER=PATH", "Save a buffer in the format of the path's ending");
    CLI::App& check = addFileCommand(
        app, "check", "Run with probes: bounds, races, barriers, unset values, bad arithmetic", -1, options);
    check.add_flag("--quick", options.quick, "Run only the first and last group of each launch");
    CLI::App& watch =
        addFileCommand(app, "watch", "Show an expression for every work-item, just before a line runs", 1, options);
    watch.add_option("--line", options.line, "Counted from 1")->required()->type_name("N");
    watch.add_option("--expression", options.expression, "A scalar or a vector, without side effects")
        ->required()
        ->type_name("E");
    watch.add_option("--in", options.header, "The header that holds the line")->type_name("FILE");
    watch.add_option("--launch", options.launch, "Which launch that can reach the line (default 1)")->type_name("N");
    CLI::App& compare =
        addFileCommand(app, "compare", "Run on several devices: results against the first, and times", 1, options);
    addList(compare, "--save", options.saves, "PATH", "Save the comparison as .csv, .json or .md");
    compare.add_option("--baseline", options.baseline, "A comparison saved as JSON, to hold the times against")
        ->type_name("PATH");
    compare.add_option("--budget", options.budget, "For timing each device (default 1)")->type_name("SECONDS");
    compare.add_flag("--peaks", options.peaks, "Measure the peaks of devices that have none yet");
    compare.add_flag("--properties", options.properties, "Also show where the devices differ");
    CLI::App& tune = addFileCommand(app, "tune", "Verify and time every configuration of [sweep]", 1, options);
    tune.add_option("--budget", options.budget, "Try a random sample for this long")->type_name("SECONDS");
    tune.add_option("--jobs", options.jobs, "Runners that build at once on each machine (default: its cores, up to 8)")
        ->check(CLI::Range(1, 64))
        ->type_name("N");
    CLI::App& mark = addFileCommand(app, "mark", "Judge a folder of students' kernels, confined", 1, options);
    mark.get_option("FILE")->description("A lesson's folder, or a .run.toml setup")->allow_extra_args(false);
    mark.add_option("FOLDER", options.answers, "The students' .cl files")->required()->type_name("");
    for (const char* unused : {"--set", "--define", "--kernel"})
        mark.remove_option(mark.get_option(unused));
    addList(mark, "--save", options.saves, "PATH", "Save the table as .csv");

    CLI::App& exporting = addFileCommand(app, "export", "Write a host program that stands alone", 1, options);
    exporting.add_option("--to", options.language, "c, cpp or python")->required()->type_name("LANGUAGE");
    exporting.add_option("--out", options.folder, "The folder for the program and its files")
        ->required()
        ->type_name("DIR");
    exporting.add_flag("--force", options.force, "Replace files that are there");

    Report report;
    try {
        app.parse(argc, argv);
        if (!(options.timeout > 0 && options.timeout <= 1e7))
            refuse("--timeout takes a number of seconds above 0, up to 10000000.");
        if (options.budget && !(*options.budget > 0 && *options.budget <= 1e7))
            refuse("--budget takes a number of seconds above 0, up to 10000000.");
        if (app.get_subcommands().empty())
            becomeWindow(argv, windowFiles,
                         mapped(app.get_subcommands({}), [](const CLI::App* command) { return command->get_name(); }));
        if (!windowFiles.empty())
            refuse("{} is not expected here. 'kernelpad --help' shows what is.", inQuotes(windowFiles.front()));
        if (mark)
            return markCommand(options);
        if (exporting)
            return exportCommand(options);
        if (compare || tune)
            return compare ? compareCommand(options) : tuneCommand(options);
        if (check || watch)
            return check ? checkCommand(options) : watchCommand(options);
        return devices ? devicesCommand(options) : inspect ? inspectCommand(options) : runCommand(options);
    } catch (const CLI::Success& done) {
        return app.exit(done);
    } catch (const CLI::ParseError& error) {
        report.add({Status::Invalid, fmt::format("{}. Add --help to see the options.", error.what())});
    } catch (const std::exception&) {
        report.add(currentFailure());
    }
    report.print(contains(Strings(argv, argv + argc), "--json"));
    return exitCodeOf(report.status);
}

} // namespace kp
