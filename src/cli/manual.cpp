#include "plasmob/cli/manual.hpp"

#include <fmt/core.h>

#include "plasmob/base/text.hpp"
#include "plasmob/base/version.hpp"
#include "plasmob/cli/commands.hpp"

namespace plasmob::cli {
namespace {
bool is_positional(const Option& option) {
    return !option.names.starts_with('-');
}

template <class Words>
std::string join(const Words& words, std::string_view separator) {
    std::string text;
    for (const auto& word : words) text.append(text.empty() ? "" : separator).append(word);
    return text;
}

/// Keeps dashes and quotes as typed, so that they can be searched for and pasted.
std::string roff(std::string_view text) {
    std::string escaped = text.starts_with('.') ? "\\&" : "";
    for (const char letter : text) {
        switch (letter) {
            case '\\':
                escaped += "\\e";
                break;
            case '-':
                escaped += "\\-";
                break;
            case '\'':
                escaped += "\\(aq";
                break;
            case '`':
                escaped += "\\(ga";
                break;
            default:
                escaped += letter;
        }
    }
    return escaped;
}

std::string default_of(const Option& option) {
    // Such a default may depend on the machine, as that of --threads does.
    if (option.help.contains("default")) return "";
    return std::visit(
        []<class Value>(const Value* value) -> std::string {
            constexpr bool is_number = std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>;
            if constexpr (is_number || std::is_same_v<Value, std::string>) return fmt::format("{}", *value);
            return "";
        },
        option.target);
}

std::string man_entry(const Option& option) {
    std::string text = ".TP\n";
    if (is_positional(option)) {
        text += fmt::format("\\fI{}\\fR", option.names);
    } else {
        text += fmt::format("\\fB{}\\fR", roff(join(split(option.names, ','), ", ")));
        if (!option.value_name.empty()) text += fmt::format(" \\fI{}\\fR", roff(option.value_name));
    }
    text += fmt::format("\n{}.\n", roff(option.help));
    if (!option.choices.empty()) text += fmt::format("One of: {}.\n", roff(join(option.choices, ", ")));
    if (const auto value = default_of(option); !value.empty())
        text += fmt::format("Default: {}.\n", roff(value));
    if (option.required) text += "Required.\n";
    return text;
}

std::string man_section(const Command& command) {
    std::string text = fmt::format(".SS plasmob {}", command.name);
    for (const Option& option : command.options) {
        if (!is_positional(option)) continue;
        const bool several = std::holds_alternative<std::vector<std::string>*>(option.target);
        const std::string name = option.names + (several ? "..." : "");
        text += ' ' + (option.required ? name : '[' + name + ']');
    }
    text += fmt::format("\n{}.\n.PP\n.RS\n.EX\n", roff(command.summary));
    for (const auto& example : command.examples) text += roff(example) + '\n';
    text += ".EE\n.RE\n";
    for (const Option& option : command.options) text += man_entry(option);
    return text;
}

/// What completes the value of an option. Empty for free text and numbers.
std::string value_action(const Option& option) {
    if (!option.choices.empty()) return fmt::format("words='{}'", join(option.choices, " "));
    if (option.value_name == "DIR") return "paths=dirnames";
    if (option.value_name.starts_with("FILE") || option.value_name == "LABELS") return "paths=default";
    return "";
}

/// The first pattern that matches COMMAND,PREVIOUS_WORD,WORD holds.
std::string completion_cases(const Command& command) {
    std::string text;
    std::string positionals;
    std::vector<std::string_view> names = {"-h", "--help"};
    for (const Option& option : command.options) {
        if (is_positional(option)) {
            const bool first_only = !option.choices.empty();
            positionals += fmt::format("        {},{}*) {} ;;\n", command.name,
                                       first_only ? command.name + ',' : "", value_action(option));
            continue;
        }
        for (const auto name : split(option.names, ',')) {
            names.push_back(name);
            if (!option.value_name.empty())
                text += fmt::format("        {},{},*) {} ;;\n", command.name, name, value_action(option));
        }
    }
    return text + fmt::format("        {},*,-*) words='{}' ;;\n", command.name, join(names, " ")) +
           positionals;
}
}  // namespace

std::string man_page(std::span<const Command> commands) {
    std::string text = fmt::format(R"(.TH PLASMOB 1 "" "plasmob {}" "User Commands"
.nh
.ad l
.SH NAME
plasmob \- {}
.SH SYNOPSIS
\fBplasmob\fR \fICOMMAND\fR [\fIOPTION\fR...] [\fIFILE\fR...]
.br
\fBplasmob\fR [\fICOMMAND\fR] \fB\-\-help\fR
.br
\fBplasmob \-\-version\fR
.SH DESCRIPTION
Tables are tab-separated, with one header line and NA for what is unknown.
Results go to standard output, and messages to standard error.
.SH COMMANDS
)",
                                   version(), roff(program_summary));
    for (const Command& command : commands) text += man_section(command);
    return text + R"(.SH EXIT STATUS
0 when done, 1 for bad input or failed reading or writing, 2 for bad usage, and 70 for a bug in plasmob.
.SH FILES
Under the folder above the program's own:
.TP
.I share/plasmob/models
The shipped models.
.TP
.I share/doc/plasmob
The README, the full manual and the examples.
)";
}

std::string bash_completion(std::span<const Command> commands) {
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        names += command.name + ' ';
        cases += completion_cases(command);
    }
    return fmt::format(R"(# Bash completion for plasmob, made from its option definitions.
_plasmob() {{
    local word=$2 previous=$3 words='' paths=''
    # Bash splits --option=value at the equals sign.
    [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    ((COMP_CWORD == 1)) && words='{}--help --version'
    ((COMP_CWORD > 1)) && case ${{COMP_WORDS[1]}},$previous,$word in
{}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    [[ -z $paths ]] || compopt -o "$paths"
}}
complete -F _plasmob plasmob
)",
                       names, cases);
}
}  // namespace plasmob::cli
