#include "arguments/man_page.hpp"

#include "arguments/command_table.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"

namespace satchel::core::cli {
namespace {

/// Escapes text for roff, so that an example can be copied from the page into a shell.
std::string inRoff(std::string_view text) {
    std::string escaped = "\\&";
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

std::string spellingOf(const CLI::Option& option) {
    if (!option.nonpositional()) {
        return option.get_name() + (option.get_items_expected_max() > 1 ? "..." : "");
    }
    const bool takesValue = option.get_items_expected_max() > 0;
    return option.get_name(false, true) + (takesValue ? " " + option.get_type_name() : "");
}

std::string manSection(const CommandRow& row) {
    Action unused;
    const std::unique_ptr<CLI::App> command = makeCommand(row, unused);
    std::string usage = formatted("satchel {}", row.name);
    std::string options;
    for (const CLI::Option* option : command->get_options()) {
        if (option == command->get_help_ptr()) {
            continue;
        }
        const std::string spelling = spellingOf(*option);
        if (option->get_required()) {
            usage += " " + spelling;
        } else if (!option->nonpositional()) {
            usage += " [" + spelling + "]";
        }
        options += formatted(".TP\n.B {}\n{}\n", inRoff(spelling), inRoff(option->get_description()));
    }
    return formatted(".SS {}\n{}.\n{}.PP\nExample:\n.B satchel {}\n", inRoff(usage), inRoff(row.summary),
                     options, inRoff(row.example));
}

}  // namespace

std::string manPage() {
    std::string page = ".TH SATCHEL 1 \"\" \"Satchel " SATCHEL_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
satchel \- run a game's inventory rules with no game attached
.SH SYNOPSIS
.B satchel
.I COMMAND
.RI [ ARGUMENTS ]
.SH DESCRIPTION
Satchel loads a scene from YAML or JSON, applies verbs, and prints the state.
.B satchel help verbs
lists what a script can do.
)";
    std::string_view group;
    for (const CommandRow& row : commandRows()) {
        if (std::exchange(group, row.group) != row.group) {
            std::string heading(row.group);
            std::ranges::transform(heading, heading.begin(),
                                   [](unsigned char letter) { return std::toupper(letter); });
            page += formatted(".SH {}\n", heading);
        }
        page += manSection(row);
    }
    return page + R"(.SH EXIT STATUS
.TP
.B 0
Success.
.TP
.B 1
The answer is no: a test failed, two states differ, the audit found something, or a goal is impossible.
.TP
.B 2
Wrong usage, a file that does not load, an error in a step, or output that could not be written.
.TP
.B 3
.B solve
or
.B audit
could not tell.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.SH FILES
PREFIX is where Satchel is installed: /usr for the Debian package.
.TP
.I PREFIX/share/doc/satchel
The manual; start with tutorial.md.
.TP
.I PREFIX/share/satchel/fixtures
Games to start from.
)";
}

}  // namespace satchel::core::cli
