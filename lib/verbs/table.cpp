#include "verbs/table.hpp"

#include "base/formatted.hpp"
#include "language/parser.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {

const Language& satchelLanguage() {
    static const Language language(std::to_array<VerbGroup>({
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
        {"Questions", detailsVerbs()},
        {"Questions", authorQuestionVerbs()},
        {"Tasks", taskVerbs()},
        {"Flow", conditionVerbs()},
        {"Flow", historyVerbs()},
        {"Rooms", roomVerbs()},

    }));
    return language;
}

std::string listVerbs(bool isForPlayer, const Session* session) {
    std::string text;
    std::string_view group;
    for (const Verb& verb : satchelLanguage().verbs()) {
        if ((session != nullptr && !verb.isListedIn(*session)) || (isForPlayer && !verb.isForPlayers())) {
            continue;
        }
        if (std::exchange(group, verb.group) != verb.group) {
            text.append(verb.group).append(":\n");
        }
        text.append("  ").append(verb.usage).push_back('\n');
    }
    Words others;
    for (const OtherName& other : otherVerbNames) {
        if (!isForPlayer || satchelLanguage().require(other.verb).isForPlayers()) {
            others.push_back(formatted("{} ({})", other.name, other.verb));
        }
    }
    return text + "Other names:\n  " + joinWith(others, ", ") + '\n';
}

std::string explainVerb(const Verb& verb) {
    return formatted("{}\n  {}{}\n  Example: {}\n", verb.usage, verb.help,
                     verb.isForPlayers() ? "" : " Authors only.", verb.example);
}

SceneLoader makeLoader() {
    return SceneLoader(compilerFor(satchelLanguage()));
}

}  // namespace satchel::core
