#include "arguments/completion.hpp"

#include <set>

#include "api/product.hpp"
#include "arguments/command_table.hpp"
#include "io/output.hpp"

namespace satchel::core::cli {
namespace {

Words optionsOf(const CommandRow& row, bool onlyWithValue) {
    Action unused;
    const std::unique_ptr<CLI::App> command = makeCommand(row, unused);
    Words names;
    for (const CLI::Option* option : command->get_options()) {
        if (option->nonpositional() && (!onlyWithValue || option->get_items_expected_max() > 0)) {
            names.push_back(option->get_name());
        }
    }
    return names;
}

/// Returns shell code that sets `choices` from `position`, `command`, `previous` and `current`. With no
/// choices, the shell completes file names.
std::string chooser() {
    Words commands;
    std::set<std::string> valuePatterns;
    std::string optionCases;
    for (const CommandRow& row : commandRows()) {
        commands.emplace_back(row.name);
        optionCases +=
            formatted("    *:{}:*:-*) choices='{}' ;;\n", row.name, joinWith(optionsOf(row, false), " "));
        for (const std::string& name : optionsOf(row, true)) {
            valuePatterns.insert("*:" + name + ":*");
        }
    }
    Words verbs;
    for (const Verb& verb : satchelLanguage().verbs()) {
        verbs.emplace_back(verb.name);
    }
    return formatted(R"(  local choices=
  case "$position:$command:$previous:$current" in
    1:*) choices='{0} --version' ;;
    *:--format:*) choices='text json jsonl yaml' ;;
    *:--warnings:*) choices='warn error' ;;
    *:--show:*) choices='steps state tree steps,state steps,tree state,tree' ;;
    *:-e:*) choices='{1}' ;;
    {3}) ;;
{2}    2:help:*) choices='{0} verbs reference {1}' ;;
    2:completion:*) choices='bash zsh' ;;
    3:do:*) choices='{1}' ;;
  esac
)",
                     joinWith(commands, " "), joinWith(verbs, " "), optionCases,
                     joinWith({valuePatterns.begin(), valuePatterns.end()}, "|"));
}

}  // namespace

Exit printCompletion(const std::string& shell) {
    if (shell == "bash") {
        print(R"(_satchel() {
  local position=$COMP_CWORD command=${COMP_WORDS[1]} previous=${COMP_WORDS[COMP_CWORD-1]} current=${COMP_WORDS[COMP_CWORD]}
  local prefix=
  if [[ $current == = ]]; then
    current=
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD-2]}
  elif [[ $current == --*=* ]]; then
    previous=${current%%=*} prefix=${current%%=*}= current=${current#*=}
  fi
)" + chooser() +
              R"(  mapfile -t COMPREPLY < <(compgen -P "$prefix" -W "$choices" -- "$current")
}
complete -o default -F _satchel satchel
)");
    } else if (shell == "zsh") {
        print(R"(#compdef satchel
_satchel() {
  local position=$((CURRENT - 1)) command=$words[2] previous=$words[CURRENT-1] current=$words[CURRENT]
  if compset -P '--*='; then previous=${current%%=*} current=${current#*=}; fi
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

}  // namespace satchel::core::cli
