#include "verbs/table.hpp"

#include "base/formatted.hpp"

namespace satchel::core {

const Language& satchelLanguage() {
    static const Language language(std::to_array<VerbGroup>({
        {"Stacks", stackVerbs()},
        {"Wearing and using", gearVerbs()},
        {"Single copies", copyVerbs()},
        {"Things", thingVerbs()},
        {"Staging", stagingVerbs()},
        {"Questions", questionVerbs()},
        {"Flow", flowVerbs()},
        {"Rooms", roomVerbs()},
    }));
    return language;
}

std::string listVerbs(bool isForPlayer) {
    std::string text;
    std::string_view group;
    for (const Verb& verb : satchelLanguage().verbs()) {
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

}  // namespace satchel::core
