#include "language/wordings.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace satchel::core {
namespace {

constexpr auto wordingTable = std::to_array<Wording>({
    {"EXIT", "go EXIT"},
    {"go|walk|move|head|run|travel|return|continue|proceed [back] [to|into|towards|toward] EXIT", "go EXIT"},
    {"enter|exit|leave|climb [to|into|by] EXIT", "go EXIT"},
    {"go_through|walk_through|pass_through|enter DOORWAY", "go DOORWAY"},
    {"go_to|walk_to|move_to|approach THING", "walk to THING", Proviso::thingIsAway},
    {"go_to|move_to|approach THING", "look THING", Proviso::thingIsBeside},
    {"walk_to THING", "walk to THING", Proviso::thingIsBeside},

    {"l|look|look_around|examine_surroundings|examine_room|look_at_room", "look"},
    {"look|examine|x|read|search|check|view|describe [at|in|inside|into|on] ANYTHING", "look ANYTHING"},
    {"look|examine|x|read|check|view|inspect [at] SHOWN", "inspect SHOWN"},
    {"inspect CARRIED", "inspect CARRIED"},
    {"inspect THING", "look THING"},
    {"inventory|i|inv|bag|observe", "tree"},
    {"check|show|view|open|look_at|examine [my] inventory", "tree"},
    {"recipe|recipes [for|of] ITEM", "recipes ITEM"},
    {"count ITEM [in|on THING]", "count ITEM in THING"},
    {"has ITEM [in|on THING]", "has ITEM COUNT in THING"},

    {"take|get|grab|pick|pick_up|collect|fetch TAKEABLE", "take TAKEABLE COUNT"},
    {"pick TAKEABLE up", "take TAKEABLE COUNT"},
    {"take|get|grab|pick|pick_up|collect|fetch TAKEABLE from|out_of|off|off_of|in|on THING",
     "take TAKEABLE COUNT from THING"},
    {"drop|discard|put_down|set_down|throw_away CARRIED", "drop CARRIED COUNT"},
    {"put|set CARRIED down", "drop CARRIED COUNT"},
    {"put|place|store|stash|drop|move|set CARRIED in|on|into|onto|in/on|inside|on_top_of THING",
     "put CARRIED COUNT IN THING"},
    {"move|transfer CARRIED to THING", "put CARRIED COUNT IN THING"},
    {"open [up] THING", "open THING"},
    {"close|shut THING", "close THING"},

    {"use|eat|drink|consume|quaff|activate|apply|plant CARRIED", "use CARRIED"},
    {"use|apply CARRIED on|with|in|to THING", "use CARRIED on THING"},
    {"insert|plant CARRIED in|into THING", "use CARRIED on THING", Proviso::accepted},
    {"insert CARRIED in|into THING", "put CARRIED COUNT IN THING", Proviso::notAccepted},
    {"give|offer|hand|feed CARRIED to THING", "use CARRIED on THING", Proviso::accepted},
    {"give|offer|hand CARRIED to THING", "put CARRIED COUNT IN THING", Proviso::notAccepted},
    {"give|offer|hand THING CARRIED", "use CARRIED on THING", Proviso::accepted},
    {"trade|exchange CARRIED [for LIST] [to|with THING]", "use CARRIED on THING", Proviso::trades},
    {"unlock|open|use THING with|using CARRIED", "use CARRIED on THING", Proviso::unlocks},
    {"unlock THING", "use CARRIED on THING", Proviso::unlocks},
    {"hit|attack|kill|fight|strike THING", "hit THING"},
    {"hit|attack|kill|fight|strike THING with|using WORN", "hit THING"},

    {"wear|equip|put_on|don|wield CARRIED", "wear CARRIED"},
    {"put CARRIED on", "wear CARRIED"},
    {"unequip|take_off|doff WORN", "unequip WORN"},
    {"take WORN off", "unequip WORN"},

    {"craft|make|build|create|cook|brew|smelt|forge PRODUCT [at THING]", "craft PRODUCT", Proviso::crafts},
    {"craft|make|build|create|cook|brew|smelt|forge PRODUCT using|with|from|out_of LIST", "craft PRODUCT",
     Proviso::crafts},
    {"learn|study [from] CARRIED", "learn CARRIED"},
    {"learn LIST from CARRIED", "learn CARRIED"},
    {"salvage|dismantle|disassemble CARRIED", "salvage CARRIED"},
    {"identify CARRIED", "identify CARRIED"},
    {"socket CARRIED in|into HOST", "socket CARRIED in HOST"},
    {"unsocket CARRIED", "unsocket CARRIED"},
    {"buy|purchase WARE [from THING]", "buy WARE COUNT from THING"},
    {"sell CARRIED [to THING]", "sell CARRIED COUNT to THING"},

    {"wait|z", "wait 1"},
    {"wait [for] NUMBER [s|second|seconds]", "wait NUMBER"},
    {"give_up|giveup|i_give_up|impossible", "give-up"},
});

}  // namespace

std::span<const Wording> wordings() {
    return wordingTable;
}

std::span<const std::pair<std::string_view, std::string_view>> directions() {
    static constexpr auto all =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"n", "north"},
                                                                      {"s", "south"},
                                                                      {"e", "east"},
                                                                      {"w", "west"},
                                                                      {"u", "up"},
                                                                      {"d", "down"},
                                                                      {"ne", "northeast"},
                                                                      {"nw", "northwest"},
                                                                      {"se", "southeast"},
                                                                      {"sw", "southwest"}});
    return all;
}

std::string_view verbMeantBy(std::string_view word) {
    constexpr std::string_view going = "go EXIT";
    if (std::ranges::any_of(directions(), [&](const auto& direction) { return direction.second == word; })) {
        return going;
    }
    for (const auto& [pattern, step, proviso] : wordingTable) {
        if (contains(splitAt(pattern.substr(0, pattern.find(' ')), '|'), word)) {
            return step == going ? step : step.substr(0, step.find(' '));
        }
    }
    return {};
}

}  // namespace satchel::core
