#include "verbs/table.hpp"

#include "base/formatted.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {

std::vector<VerbGroup> coreVerbs() {
    return {
        {"Stacks", addVerbs()},
        {"Stacks", removeVerbs()},
        {"Stacks", containerVerbs()},
        {"Stacks", moveVerbs()},
        {"Stacks", sortVerbs()},
        {"Stacks", selectVerbs()},
        {"Stacks", craftVerbs()},
        {"Wearing and using", equipVerbs()},
        {"Wearing and using", wieldVerbs()},
        {"Wearing and using", useVerbs()},
        {"Wearing and using", dropVerbs()},
        {"Wearing and using", waitVerbs()},
        {"Single copies", durabilityVerbs()},
        {"Single copies", transformVerbs()},
        {"Single copies", identifyVerbs()},
        {"Single copies", socketVerbs()},
        {"Single copies", learnVerbs()},
        {"Single copies", salvageVerbs()},
        {"Things", takeVerbs()},
        {"Things", putVerbs()},
        {"Things", walkVerbs()},
        {"Things", openVerbs()},
        {"Things", goVerbs()},
        {"Things", hitVerbs()},
        {"Things", tradeVerbs()},
        {"Staging", healthAndCoinVerbs()},
        {"Staging", raiseVerbs()},
        {"Staging", lootVerbs()},
        {"Staging", spawnVerbs()},
        {"Staging", attachVerbs()},
        {"Staging", setVerbs()},
        {"Staging", narrationVerbs()},
        {"Questions", stackQuestionVerbs()},
        {"Questions", playerQuestionVerbs()},
        {"Questions", authorQuestionVerbs()},
        {"Flow", conditionVerbs()},
        {"Flow", historyVerbs()},
    };
}

std::string listVerbs(const Language& language, bool isForPlayer) {
    std::string text;
    std::string_view group;
    for (const Verb& verb : language.verbs()) {
        if (isForPlayer && !verb.isForPlayers()) {
            continue;
        }
        if (std::exchange(group, verb.group) != verb.group) {
            text.append(verb.group).append(":\n");
        }
        text.append("  ").append(verb.usage).push_back('\n');
    }
    Words others;
    for (const OtherName& other : otherVerbNames) {
        if (!isForPlayer || language.require(other.verb).isForPlayers()) {
            others.push_back(formatted("{} ({})", other.name, other.verb));
        }
    }
    return text + "Other names:\n  " + joinWith(others, ", ") + '\n';
}

std::string explainVerb(const Verb& verb) {
    return formatted("{}\n  {}{}\n  Example: {}\n", verb.usage, verb.help,
                     verb.isForPlayers() ? "" : " Authors only.", verb.example);
}

}  // namespace satchel::core
