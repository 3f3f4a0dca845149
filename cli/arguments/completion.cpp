#include "arguments/completion.hpp"

#include "arguments/command_table.hpp"
#include "io/output.hpp"
#include "verbs/table.hpp"

namespace satchel::cli {
namespace {

std::string optionsOf(const CommandRow& row) {
    Action unused;
    const std::unique_ptr<CLI::App> command = makeCommand(row, unused);
    Words names;
    for (const CLI::Option* option : command->get_options()) {
        if (option->nonpositional()) {
            names.push_back(option->get_name());
        }
    }
    return joinWith(names, " ");
}

/// Shell code that sets `choices` from `position`, `command`, `previous` and `current`; none means file
/// names.
std::string chooser() {
    Words commands;
    std::string optionCases;
    for (const CommandRow& row : commandRows()) {
        commands.emplace_back(row.name);
        optionCases += formatted("    *:{}:*:-*) choices='{}' ;;\n", row.name, optionsOf(row));
    }
    Words verbs;
    for (const Verb& verb : satchelLanguage().verbs()) {
        verbs.emplace_back(verb.name);
    }
    return formatted(R"(  local choices=
  case "$position:$command:$previous:$current" in
    1:*) choices='{0} --version' ;;
    *:--format:*) choices='text json jsonl yaml' ;;
    *:--show:*) choices='steps state tree steps,state steps,tree state,tree' ;;
{2}    2:help:*) choices='{0} verbs reference {1}' ;;
    2:completion:*) choices='bash zsh' ;;
    3:do:*) choices='{1}' ;;
  esac
)",
                     joinWith(commands, " "), joinWith(verbs, " "), optionCases);
}

}  // namespace

Exit printCompletion(const std::string& shell) {
    if (shell == "bash") {
        print(R"(_satchel() {
  local position=$COMP_CWORD command=${COMP_WORDS[1]} previous=${COMP_WORDS[COMP_CWORD-1]} current=${COMP_WORDS[COMP_CWORD]}
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD-2]}
)" + chooser() +
              R"(  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}
complete -o default -F _satchel satchel
)");
    } else if (shell == "zsh") {
        print(R"(#compdef satchel
_satchel() {
  local position=$((CURRENT - 1)) command=$words[2] previous=$words[CURRENT-1] current=$words[CURRENT]
  if compset -P '--*='; then previous=${current%%=*}; fi
)" + chooser() +
              R"(  if [[ -n $choices ]]; then compadd -- ${=choices}; else _files; fi
}
if [[ $funcstack[1] == _satchel ]]; then _satchel "$@"; else compdef _satchel satchel; fi
)");
    } else {
        throw UsageError(formatted("there is completion for bash and zsh, not {}", cite(shell)));
    }
    return Exit::fine;
}

}  // namespace satchel::cli
