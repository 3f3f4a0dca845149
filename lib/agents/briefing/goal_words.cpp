#include "briefing/goal_words.hpp"

#include "base/numbers.hpp"
#include "briefing/sentence.hpp"
#include "model/display_names.hpp"
#include "serialization/json.hpp"
#include "session/condition_judge.hpp"
#include "session/whole_names.hpp"

namespace satchel::core {
namespace {

std::string entityInWords(const World& world, std::string_view name) {
    const EntityId entity = world.findEntity(name);
    // The name of an entity that is a copy of an item is not used, since it would reveal whether the copy is
    // identified.
    return entity && !world[entity].item && !world[entity].traits().name.empty() ? world[entity].traits().name
                                                                                 : std::string(name);
}

std::string amountInWords(const Clause& clause) {
    constexpr auto words = std::to_array<std::string_view>(
        {"exactly", "other than", "at most", "at least", "less than", "more than"});
    return formatted("{} {}", words.at(static_cast<std::size_t>(clause.comparison)),
                     formatNumber(clause.number));
}

std::string copiesInWords(const World& world, const Clause& clause) {
    const auto [name, container] = itemAndContainerOf(world.catalog(), clause);
    const std::span<const ItemId> items = world.catalog().itemsCalled(name);
    const std::string what = !clause.tag.empty() ? "of anything tagged " + clause.tag
                             : items.empty()     ? std::string(name)
                                                 : world[items.front()].displayName;
    if (clause.kind == Clause::Kind::wearing) {
        return "wear " + what;
    }
    const std::string count = clause.kind == Clause::Kind::count         ? amountInWords(clause) + ' '
                              : clause.number == 1 && clause.tag.empty() ? ""
                                                                         : formatNumber(clause.number) + ' ';
    if (!container.empty()) {
        return formatted("have {}{} in {}", count, what, entityInWords(world, container));
    }
    return (clause.kind == Clause::Kind::owns ? "own " : "carry ") + count + what;
}

std::string clauseInWords(const World& world, const Clause& clause) {
    using Kind = Clause::Kind;
    if (clause.countsCopies()) {
        return copiesInWords(world, withWholeName(world.catalog(), clause));
    }
    switch (clause.kind) {
        case Kind::stat:
            return formatted("have {} {}", amountInWords(clause), clause.subject);
        case Kind::health:
        case Kind::coins:
            return formatted("have {} {}", amountInWords(clause), Clause::rowOf(clause.kind).word);
        case Kind::at:
            return "be in " + entityInWords(world, clause.subject);
        case Kind::near:
            return "be near something tagged " + clause.subject;
        case Kind::dead:
            return formatted("have {} dead", entityInWords(world, clause.subject));
        case Kind::fact:
            return "see " + inQuotes(clause.subject);
        case Kind::group:
            return '(' + conditionInWords(world, *clause.inner) + ')';
        case Kind::value:
        case Kind::pointer:
            return formatted("make {}{} {} {}", Clause::rowOf(clause.kind).word, clause.subject,
                             comparisonSigns.at(static_cast<std::size_t>(clause.comparison)),
                             toJson(clause.json));
        default:
            return clause.kind == Kind::ok ? "have a step done" : "have a step refused";
    }
}

}  // namespace

std::string conditionInWords(const World& world, const Condition& condition) {
    Words alternatives;
    for (const std::vector<Clause>& clauses : condition.alternatives) {
        Words parts;
        for (const Clause& clause : clauses) {
            parts.push_back((clause.isNegated ? "do not " : "") + clauseInWords(world, clause));
        }
        alternatives.push_back(joinWith(parts, " and "));
    }
    return joinWith(alternatives, ", or ");
}

std::string instructionOf(const Session& session) {
    const Settings& settings = session.settings();
    if (settings.task && !settings.task->instruction.empty()) {
        return settings.task->instruction;
    }
    return settings.goal ? capitalised(conditionInWords(session.world(), *settings.goal->form)) + '.' : "";
}

}  // namespace satchel::core
