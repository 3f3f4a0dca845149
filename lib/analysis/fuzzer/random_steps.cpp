#include "fuzzer/random_steps.hpp"

#include "moves/phrasing.hpp"
#include "session/trials.hpp"

namespace satchel::core {

ContainerId RandomSteps::anyContainer(const Session& session) {
    const World& world = session.world();
    const Order& containers =
        world[session.player() && below(3) > 0 ? session.player() : oneOf(entities_)].containers().all;
    return containers.empty() ? ContainerId() : oneOf(containers);
}

std::string RandomSteps::anyItem(const World& world) {
    const std::vector<ItemDef>& items = world.catalog().items;
    return items.empty() ? "nothing" : inQuotes(oneOf(items).id);
}

std::string RandomSteps::anySlot(const Session& session, bool prefersFilled) {
    const World& world = session.world();
    const ContainerId id = anyContainer(session);
    if (!id) {
        return "0";
    }
    const Container& container = world[id];
    const std::string prefix = world[container.owner].id + '.' + container.name + ':';
    if (const std::vector<int> filled = container.filledSlots();
        !filled.empty() && below(4) < (prefersFilled ? 4U : 1U)) {
        return prefix + container.slotName(oneOf(filled));
    }
    if (container.isGrid()) {
        const std::size_t x = below(static_cast<std::size_t>(container.grid().size().columns) + 1);
        return formatted("{}{},{}", prefix, x, below(static_cast<std::size_t>(container.grid().size().rows)));
    }
    const auto index = static_cast<int>(below(container.slots().size() + 1));
    return prefix + (index < container.size() ? container.slotName(index) : "none");
}

std::string RandomSteps::anyComponent(const World& world) {
    constexpr auto builtIn = std::to_array<std::string_view>(
        {"equipment", "health", "wallet", "container", "holder", "inventory", "lock", "supporter"});
    return !world.catalog().components.empty() && below(3) == 0 ? oneOf(world.catalog().components).first
                                                                : std::string(oneOf(builtIn));
}

std::string RandomSteps::wordFor(const Session& session, const Verb& verb, std::string_view placeholder) {
    const World& world = session.world();
    const Catalog& catalog = world.catalog();
    if (placeholder == "STACK" || placeholder == "SLOT") {
        return placeholder == "STACK" && below(5) == 0 ? anyItem(world)
                                                       : anySlot(session, placeholder == "STACK");
    }
    if (placeholder == "CONTAINER") {
        const ContainerId id = anyContainer(session);
        return id ? world[world[id].owner].id + '.' + world[id].name : "inventory";
    }
    if (placeholder == "ENTITY" || placeholder == "PLACE" || placeholder == "EXIT") {
        return inQuotes(world[oneOf(entities_)].id);
    }
    if (placeholder.starts_with("ITEM")) {
        return anyItem(world);
    }
    if (placeholder == "JSON") {
        constexpr auto data = std::to_array<std::string_view>({R"({"mark": 1})", R"({"mark": 2})"});
        constexpr auto filters = std::to_array<std::string_view>(
            {"[]", R"([{"unique": true}])", R"([{"when": "drop", "deny": true}])"});
        return std::string(verb.findParameter("data") != nullptr ? oneOf(data)
                           : verb.example.ends_with(']')         ? oneOf(filters)
                                                                 : "{}");
    }
    const std::vector<std::pair<std::string_view, std::function<std::string()>>> makers = {
        {"RECIPE", [&] { return catalog.recipes.empty() ? "nothing" : inQuotes(oneOf(catalog.recipes).id); }},
        {"TABLE", [&] { return catalog.lootTables.empty() ? "nothing" : oneOf(catalog.lootTables).id; }},
        {"STAT",
         [&] {
             const Words stats = statsOf(world, oneOf(entities_));
             return inQuotes(stats.empty() ? maxHealthStat : oneOf(stats));
         }},
        {"ENCHANTMENT",
         [&] { return catalog.enchantments.empty() ? "nothing" : oneOf(catalog.enchantments).first; }},
        {"STATE",
         [&] {
             const auto& states = oneOf(catalog.items).states;
             return states.empty() ? "lit" : inQuotes(oneOf(states).first);
         }},
        {"COMPONENT", [&] { return anyComponent(world); }},
        {"ENTITY.COMPONENT.FIELD", [&] { return world[oneOf(entities_)].id + ".container.open"; }},
        {"BOOL", [&] { return below(2) == 0 ? "true" : "false"; }},
        {"VALUE", [&] { return below(2) == 0 ? "true" : "false"; }},
        {"ID", [&] { return formatted("thing{}", below(4)); }},
        {"SECONDS", [&] { return formatted("{}.5", below(4)); }},
        {"INDEX", [&] { return std::to_string(below(2)); }},
        {"auto", [] { return "auto"; }},
        {"drop", [] { return "drop"; }},
    };
    const auto maker = std::find_if(makers.begin(), makers.end(),
                                    [&](const auto& entry) { return entry.first == placeholder; });
    return maker != makers.end() && !catalog.items.empty()
               ? maker->second()
               : std::to_string(1 + below(below(4) == 0 ? 12 : 3));
}

std::string RandomSteps::anyStep(const Session& session) {
    const Verb* verb = nullptr;
    while (verb == nullptr ||
           !(verb->audience == Audience::player ||
             (role_ == Role::author && verb->audience == Audience::author)) ||
           verb->traits.inner != InnerStep::none) {
        const bool restocks = role_ == Role::author && below(4) == 0;
        verb = restocks ? session.language().find("add") : &oneOf(session.language().verbs());
    }
    entities_ = session.world().entitiesById();
    std::string step(verb->name);
    for (const Parameter& parameter : verb->parameters) {
        const bool isLikely =
            parameter.form == Parameter::Form::positional && parameter.kind != Parameter::Kind::whole;
        const bool isOneOfTwo = parameter.name == "in";
        if (entities_.empty() || !(parameter.isRequired || isOneOfTwo || below(8) < (isLikely ? 7U : 2U))) {
            continue;
        }
        const std::vector<std::string_view> choices = splitAt(parameter.placeholder, '|');
        const std::string_view placeholder = oneOf(choices);
        step.append(" ").append(parameter.name).append("=").append(wordFor(session, *verb, placeholder));
    }
    return step;
}

std::string RandomSteps::likelyStep(Session& session) {
    std::vector<Move> moves;
    Trials(session, session.player()).forEachCandidate([&](const Move& move) {
        moves.push_back(move);
        return true;
    });
    if (moves.empty()) {
        return anyStep(session);
    }
    // Choose the verb first, so that the many ways to drop and put do not crowd out the few ways to craft.
    std::vector<const MoveKind*> kinds;
    std::transform(moves.begin(), moves.end(), std::back_inserter(kinds),
                   [](const Move& move) { return move.kind; });
    kinds.erase(std::unique(kinds.begin(), kinds.end()), kinds.end());
    const MoveKind* kind = oneOf(kinds);
    std::erase_if(moves, [&](const Move& move) { return move.kind != kind; });
    return Phrasing(session.world(), session.player()).textOf(oneOf(moves));
}

std::string RandomSteps::next(Session& session) {
    return below(2) == 0 ? likelyStep(session) : anyStep(session);
}

}  // namespace satchel::core
