#include <cxxabi.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <new>

#include "plasmob/base/address_space.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/base/vector_instructions.hpp"
#include "plasmob/base/version.hpp"
#include "plasmob/cli/commands.hpp"
#include "plasmob/cli/usage_hints.hpp"
#include "plasmob/io/output_file.hpp"
#include "plasmob/io/unfinished_file.hpp"

namespace plasmob::cli {
namespace {
enum ExitCode { done = 0, bad_input = 1, bad_usage = 2, bug = 70 };

/// Stricter than CLI11's own conversion, which takes 010 for 8, nan for a number and -1 for 2^64 - 1.
template <class Parsed, class Target>
CLI::Option* add_number(CLI::App& app, const Option& option, Target& target) {
    const auto store = [&option, &target](const std::string& text) {
        const auto value = parse_number<Parsed>(text);
        const bool whole = std::is_integral_v<Parsed>;
        const double minimum = std::max<double>(option.minimum, std::numeric_limits<Parsed>::lowest());
        const double maximum = std::min<double>(option.maximum, std::is_same_v<Target, unsigned>
                                                                    ? std::numeric_limits<unsigned>::max()
                                                                    : std::numeric_limits<Parsed>::max());
        if (value && *value >= minimum && *value <= maximum) {
            const Parsed number = *value;
            target = number;
            return;
        }
        const bool bounded = option.maximum < std::numeric_limits<double>::max();
        throw UsageError(fmt::format(
            "{} takes a {}number{}, not {}", split(option.names, ',').back(), whole ? "whole " : "",
            bounded ? fmt::format(" from {} to {}", minimum, maximum) : "", excerpt(text)));
    };
    auto* added = app.add_option_function<std::string>(option.names, store, option.help);
    if constexpr (std::is_arithmetic_v<Target>) added->default_str(fmt::format("{}", target));
    return added;
}

struct OptionAdder {
    CLI::App& app;
    const Option& option;

    CLI::Option* operator()(bool* target) const {
        return app.add_flag_callback(option.names, [target] { *target = true; }, option.help);
    }
    CLI::Option* operator()(unsigned* target) const { return add_number<std::size_t>(app, option, *target); }
    CLI::Option* operator()(std::uint64_t* target) const {
        return add_number<std::size_t>(app, option, *target);
    }
    CLI::Option* operator()(double* target) const { return add_number<double>(app, option, *target); }
    CLI::Option* operator()(std::optional<float>* target) const {
        return add_number<float>(app, option, *target);
    }
    CLI::Option* operator()(std::string* target) const {
        return app.add_option(option.names, *target, option.help)->default_str(*target);
    }
    CLI::Option* operator()(std::vector<std::string>* target) const {
        auto* added = app.add_option(option.names, *target, option.help);
        // A repeatable option takes one value each time, and leaves the rest to the positional argument.
        return added->allow_extra_args(added->get_positional());
    }
};

/// CLI11 reads `[a,b]` as a list and `{}` as an empty one. A zero byte, which no argument can hold, ends
/// such a name for as long as CLI11 has it.
std::string shielded(std::string argument) {
    if (argument.ends_with(']') || argument.ends_with('}')) argument += '\0';
    return argument;
}

std::string unshielded(std::string value) {
    if (value.ends_with('\0')) value.pop_back();
    return value;
}

/// Newer versions of CLI11 would wrap the examples, which could then not be pasted.
void keep_footer_as_written(auto& formatter) {
    if constexpr (requires { formatter.enable_footer_formatting(false); })
        formatter.enable_footer_formatting(false);
}

void add_options(CLI::App& app, const Command& command) {
    for (const Option& option : command.options) {
        CLI::Option* added = std::visit(OptionAdder{app, option}, option.target);
        added->type_name(added->get_positional() ? "" : option.value_name)->required(option.required);
        added->transform(unshielded);
        if (!option.choices.empty()) added->check(CLI::IsMember(option.choices));
    }
    std::string footer = command.examples.size() == 1 ? "Example:" : "Examples:";
    for (const auto& example : command.examples) footer += "\n  " + example;
    if (!command.examples.empty()) app.footer(footer);
}

std::string unknown(std::string_view kind, const std::string& typed, const std::vector<std::string>& names) {
    const auto nearest = nearest_name(typed, names);
    return fmt::format("unknown {} {}{}", kind, excerpt(typed),
                       nearest ? fmt::format("; did you mean '{}'?", *nearest) : "");
}

void print(std::string_view text) {
    OutputFile output("-");
    output.write(text);
    output.commit();
}

/// The next file opened would take the number of a closed standard stream, and messages could end up in a
/// table. Opened the wrong way round, a stand-in fails on use as the closed stream would.
void occupy_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

constexpr std::string_view out_of_memory = "out of memory; allow the job more, or use fewer threads";

/// Memory can also run out where nothing may throw, as in a destructor.
void report_uncaught_lack_of_memory() {
    static const std::terminate_handler usual = std::set_terminate([] {
        const std::type_info* const thrown = abi::__cxa_current_exception_type();
        if (thrown != nullptr && *thrown == typeid(std::bad_alloc)) end_by_error(out_of_memory);
        usual();
    });
}

class Program {
public:
    explicit Program(std::vector<std::string> arguments) : arguments_(std::move(arguments)) {
        app_.set_version_flag("--version", std::string(version()), "Print the version and exit");
        app_.footer("Example:\n  plasmob mob contigs.fa -o calls.tsv\n\nEach subcommand has its own --help.");
        keep_footer_as_written(*app_.get_formatter());
        app_.require_subcommand(0, 1);
        for (const Command& command : commands_) {
            CLI::App* subcommand = app_.add_subcommand(command.name, command.summary);
            if (arguments_.empty() || arguments_.front() != command.name) continue;
            add_options(*subcommand, command);
            chosen_ = &command;
        }
    }

    ExitCode run() {
        try {
            parse();
            if (chosen_ == nullptr) throw NoInput();
            limit_vector_instructions();
            chosen_->run();
        } catch (const CLI::CallForHelp&) {
            print(app_.help());
        } catch (const CLI::CallForVersion&) {
            print(fmt::format("{}\n", version()));
        } catch (const NoInput& error) {
            std::fputs(app_.help().c_str(), stderr);
            if (chosen_ != nullptr) log::error(error.what());
            return bad_usage;
        } catch (const CLI::ParseError& error) {
            return explain(error.what());
        } catch (const UsageError& error) {
            return explain(error.what());
        }
        return done;
    }

private:
    void parse() {
        if (chosen_ == nullptr && !arguments_.empty()) refuse_unknown_subcommand();
        std::vector<std::string> reversed(arguments_.size());
        std::transform(arguments_.rbegin(), arguments_.rend(), reversed.begin(), shielded);
        try {
            app_.parse(std::move(reversed));
        } catch (const CLI::ExtrasError&) {
            if (chosen_ != nullptr) refuse_unknown_option();
            throw;
        }
    }

    void refuse_unknown_subcommand() const {
        const std::string& first = arguments_.front();
        if (first == "-h" || first == "--help" || first == "--version") return;
        if (first == "help") throw CLI::CallForHelp();
        if (first.starts_with('-')) throw UsageError("name a subcommand first, and its options after it");
        std::vector<std::string> names;
        names.reserve(commands_.size());
        for (const Command& command : commands_) names.push_back(command.name);
        throw UsageError(unknown("subcommand", first, names));
    }

    void refuse_unknown_option() const {
        std::vector<std::string> names;
        for (const CLI::Option* option : app_.get_subcommand(chosen_->name)->get_options()) {
            for (const auto& name : option->get_lnames()) names.push_back("--" + name);
        }
        for (const auto& extra : app_.remaining(true)) {
            if (extra.starts_with('-') && extra != "--")
                throw UsageError(unknown("option", unshielded(extra.substr(0, extra.find('='))), names));
        }
    }

    [[nodiscard]] ExitCode explain(std::string message) const {
        if (mistakes_t_for_threads(arguments_) && !message.contains("--threads")) {
            message += "; for the number of threads use -j or --threads";
        }
        log::error(fmt::format("{}\nSee 'plasmob {}--help'.", message,
                               chosen_ != nullptr ? chosen_->name + " " : ""));
        return bad_usage;
    }

    std::vector<std::string> arguments_;
    std::vector<Command> commands_ = all_commands();
    const Command* chosen_ = nullptr;
    CLI::App app_{std::string(program_summary), "plasmob"};
};
}  // namespace

int run_program(int argc, char** argv) {
    occupy_closed_streams();
    limit_thread_reservations();
    report_uncaught_lack_of_memory();
    try {
        return Program({argv + std::min(argc, 1), argv + argc}).run();
    } catch (const UserError& error) {
        log::error(error.what());
    } catch (const std::filesystem::filesystem_error& error) {
        log::error(error.what());
    } catch (const std::bad_alloc&) {
        log::error(out_of_memory);
    } catch (const std::exception& error) {
        // libtorch has no type for it.
        if (std::string_view(error.what()).find("can't allocate memory") != std::string_view::npos) {
            log::error(out_of_memory);
            return bad_input;
        }
        log::error(fmt::format("this is a bug in plasmob {}, please report it: {}", version(), error.what()));
        return bug;
    }
    return bad_input;
}
}  // namespace plasmob::cli
