#include "session/condition_judge.hpp"

#include <algorithm>

#include "base/json_pointer.hpp"
#include "base/numbers.hpp"
#include "rules/components.hpp"
#include "rules/name_lookup.hpp"
#include "rules/stats.hpp"
#include "serialization/json.hpp"
#include "session/resolver.hpp"
#include "session/session.hpp"
#include "session/whole_names.hpp"
#include "view/dump.hpp"
#include "view/tree.hpp"

namespace satchel::core {
namespace {

template <class T>
bool compare(const T& actual, Comparison comparison, const T& wanted) {
    switch (comparison) {
        case Comparison::equal:
            return actual == wanted;
        case Comparison::unequal:
            return actual != wanted;
        case Comparison::atMost:
            return actual <= wanted;
        case Comparison::atLeast:
            return actual >= wanted;
        case Comparison::less:
            return actual < wanted;
        default:
            return actual > wanted;
    }
}

Value descend(const Value& value, std::span<const std::string> tokens) {
    const Value* found = findAt(value, tokens);
    return found != nullptr ? *found : Value();
}

Value valueIn(const LastStep& step, std::string_view pointer) {
    return descend(step.value.value_or(Value()), tokensOfPointer(pointer));
}

bool isNear(const World& world, EntityId actor, const std::string& tag) {
    std::vector<EntityId> things;
    listThingsInView(world, actor, things);
    if (const EntityId place = placeOf(world, actor)) {
        things.push_back(place);
    }
    return std::any_of(things.begin(), things.end(), [&](EntityId thing) {
        return (hasTag(world, thing, tag) || hasTag(world, thing, foldCase(tag))) &&
               perceives(world, actor, thing, Sense::touch);
    });
}

/// An actor in a place also counts as being in its region, and in every enclosing place.
bool isAt(const World& world, EntityId actor, EntityId wanted) {
    for (EntityId place = placeOf(world, actor); place; place = placeOf(world, place)) {
        if (place == wanted || world[place].traits().place.orEmpty().region == world[wanted].id) {
            return true;
        }
    }
    return false;
}

}  // namespace

bool compareJson(const Value& actual, Comparison comparison, const Value& wanted) {
    if (comparison == Comparison::equal || comparison == Comparison::unequal) {
        return (actual == wanted) == (comparison == Comparison::equal);
    }
    if (actual.isNumber() && wanted.isNumber()) {
        return compare(actual.number(), comparison, wanted.number());
    }
    return actual.isText() && wanted.isText() && compare(actual.text(), comparison, wanted.text());
}

std::span<const ItemId> itemsNamedBy(const World& world, const Clause& clause) {
    return itemsCalled(world, itemAndContainerOf(world.catalog(), clause).first);
}

std::pair<std::string_view, std::string_view> itemAndContainerOf(const Catalog& catalog,
                                                                 const Clause& clause) {
    if (!clause.tag.empty()) {
        return {{}, clause.subject};
    }
    constexpr std::string_view keyword = " in ";
    const std::string_view name = clause.subject;
    const std::size_t split = name.rfind(keyword);
    if (split == std::string_view::npos || !catalog.itemsCalled(name).empty() || catalog.isStandIn(name)) {
        return {name, {}};
    }
    return {name.substr(0, split), name.substr(split + keyword.size())};
}

double Judge::quantityOf(const Clause& clause) {
    const World& world = act_.world;
    const Entity& self = act_.self();
    switch (clause.kind) {
        case Clause::Kind::stat:
            return statValue(world, act_.actor(), statCalled(world, act_.actor(), clause.subject));
        case Clause::Kind::health:
            return self.health ? self.health->current : 0;
        case Clause::Kind::coins:
            return self.wallet ? static_cast<double>(self.wallet->coins) : 0;
        default:
            break;
    }
    if (clause.misreading) {
        throw StepError(*clause.misreading);
    }
    const Storage& storage = self.containers();
    const Resolver resolver(act_, Sense::sight);
    const auto [item, container] = itemAndContainerOf(world.catalog(), clause);
    const Order& own = clause.kind == Clause::Kind::wearing ? storage.worn
                       : clause.kind == Clause::Kind::owns  ? storage.all
                                                            : storage.carried;
    const Containers searched =
        container.empty() ? Containers(own) : resolver.holding(container).value().containers;
    const std::optional<Wanted> wanted =
        clause.tag.empty() ? resolver.wanted(item) : Wanted{.tag = clause.tag};
    if (!wanted) {
        resolver.item(item);
    }
    return static_cast<double>(clause.kind == Clause::Kind::owns
                                   ? countCopiesWithin(world, searched, wanted.value_or(Wanted{}))
                                   : countCopies(world, searched, wanted.value_or(Wanted{})));
}

bool Judge::isDead(const std::string& name) {
    const Resolver resolver(act_, Sense::sight);
    // A `death` hook often removes the body, so an entity that has gone is looked up in the original scene.
    const World& scene = session_.sceneWorld();
    const auto wasAlive = [&](EntityId entity) { return scene[entity].health.has_value(); };
    if (const std::vector<EntityId> named = entitiesCalled(scene, name, {});
        resolver.entitiesNamed(name).empty() &&
        (!named.empty() || contains(session_.settings().gone, name))) {
        return std::ranges::all_of(named, wasAlive);
    }
    return act_.world[resolver.entity(name)].isDead();
}

const Clause& Judge::reading(const Clause& clause) {
    if (clause.wholeName.empty()) {
        return clause;
    }
    reread_ = withWholeName(act_.world.catalog(), clause);
    const Resolver resolver(act_, Sense::sight);
    const auto namesAContainer = [&](const Clause& some) {
        const std::string_view name = itemAndContainerOf(act_.world.catalog(), some).second;
        return !name.empty() && resolver.isHolding(name);
    };
    if (!reread_.wholeName.empty() && (reread_.misreading || !namesAContainer(reread_)) &&
        itemAndContainerOf(act_.world.catalog(), asWholeName(clause)).first ==
            itemAndContainerOf(act_.world.catalog(), clause).first &&
        namesAContainer(asWholeName(clause))) {
        reread_ = asWholeName(clause);
    }
    return reread_;
}

Value Judge::valueAt(std::string_view pointer) {
    const World& world = act_.world;
    const Words tokens = tokensOfPointer(pointer);
    const bool isWithinEntity = tokens.size() >= 2 && tokens[0] == "entities";
    hasReadClock_ = hasReadClock_ || !isWithinEntity || tokens.size() == 2 || tokens[2] == "stats" ||
                    tokens[2] == "cooldowns";
    if (isWithinEntity) {
        const EntityId entity = world.findEntity(tokens[1]);
        if (!entity) {
            return {};
        }
        // Avoid building a dump for the values that hooks read on every tick.
        if (tokens.size() == 3 && tokens[2] == "at" && world[entity].at) {
            return world[world[entity].at].id;
        }
        const Value& fields = world[entity].fields.orEmpty();
        return descend(
            tokens.size() > 2 && fields.find(tokens[2]) != nullptr ? fields : dumpEntity(world, entity),
            std::span(tokens).subspan(2));
    }
    return pointer == "/time" ? Value(toSeconds(world.now())) : descend(dumpWorld(world), tokens);
}

bool Judge::holds(const Clause& clause) {
    switch (clause.kind) {
        case Clause::Kind::at:
            return isAt(act_.world, act_.actor(), Resolver(act_, Sense::sight).entity(clause.subject));
        case Clause::Kind::near:
            return isNear(act_.world, act_.actor(), clause.subject);
        case Clause::Kind::fact: {
            hasReadClock_ = true;
            Tree tree;
            tree.render(act_.world, act_.actor(), {});
            return tree.hasFact(clause.subject);
        }
        case Clause::Kind::dead:
            return isDead(clause.subject);
        case Clause::Kind::group:
            return holds(*clause.inner);
        case Clause::Kind::solvable:
            return (*solver_)(*clause.inner);
        case Clause::Kind::ok:
            return session_.lastStep().isDone;
        case Clause::Kind::refused:
            return !session_.lastStep().isDone &&
                   (clause.subject.empty() || clause.subject == session_.lastStep().reason);
        case Clause::Kind::value:
            return compareJson(valueIn(session_.lastStep(), clause.subject), clause.comparison, clause.json);
        case Clause::Kind::pointer:
            return compareJson(valueAt(clause.subject), clause.comparison, clause.json);
        default:
            const Clause& read = reading(clause);
            return compare(quantityOf(read), read.comparison, read.number);
    }
}

bool Judge::holds(const Condition& condition) {
    const auto isTrue = [&](const Clause& clause) {
        // A mistyped pointer must not satisfy `!=` or `not`.
        const bool lacksItsValue = clause.kind == Clause::Kind::value && !clause.json.isNull() &&
                                   valueIn(session_.lastStep(), clause.subject).isNull();
        return !lacksItsValue && holds(clause) != clause.isNegated;
    };
    return std::any_of(condition.alternatives.begin(), condition.alternatives.end(),
                       [&](const std::vector<Clause>& clauses) {
                           return std::all_of(clauses.begin(), clauses.end(), isTrue);
                       });
}

void Judge::checkNames(const Condition& condition) {
    forEachClause(condition, [&](const Clause& clause) {
        if (clause.countsCopies() || clause.kind == Clause::Kind::at || clause.kind == Clause::Kind::dead) {
            holds(clause);
        }
    });
}

std::string Judge::finding(const Clause& clause) {
    using Kind = Clause::Kind;
    constexpr std::size_t longestValue = 200;
    switch (clause.kind) {
        case Kind::at: {
            const EntityId place = placeOf(act_.world, act_.actor());
            return "the place is " + (place ? act_.world[place].id : "unnamed");
        }
        case Kind::near:
            return formatted("{} in reach is tagged {}", clause.isNegated ? "something" : "nothing",
                             cite(clause.subject));
        case Kind::fact:
            return formatted("the tree has {} fact {}", clause.isNegated ? "the" : "no",
                             cite(clause.subject));
        case Kind::wearing:
            return formatted("{} is {}", cite(clause.subject), clause.isNegated ? "worn" : "not worn");
        case Kind::dead:
            return formatted("{} is {}", cite(clause.subject), clause.isNegated ? "dead" : "not dead");
        case Kind::solvable:
            return formatted("{} sequence of steps reaches {}", clause.isNegated ? "a" : "no",
                             cite(clause.inner->text));
        case Kind::ok:
        case Kind::refused:
            return session_.lastStep().isDone
                       ? "the last step was done"
                       : "the last step was refused with " + session_.lastStep().reason;
        case Kind::value:
        case Kind::pointer: {
            const bool isOfStep = clause.kind == Kind::value;
            const std::string json =
                toJson(isOfStep ? valueIn(session_.lastStep(), clause.subject) : valueAt(clause.subject));
            return formatted("{} is {}", cite((isOfStep ? "value" : "") + clause.subject),
                             json.size() > longestValue ? cite(json) : json);
        }
        default: {
            const Kind measure = clause.kind == Kind::has ? Kind::count : clause.kind;
            const std::string tag =
                clause.tag.empty() ? "" : " tag=" + clause.tag + (clause.subject.empty() ? "" : " in");
            return formatted("{}{}{} is {}", Clause::rowOf(measure).word, tag,
                             clause.subject.empty()
                                 ? ""
                                 : ' ' + (isId(clause.subject) ? clause.subject : cite(clause.subject)),
                             formatNumber(quantityOf(clause)));
        }
    }
}

void Judge::addFindings(const Condition& condition, bool wanted, Words& findings) {
    for (const std::vector<Clause>& clauses : condition.alternatives) {
        for (Clause clause : clauses) {
            clause.isNegated = clause.isNegated == wanted;
            if (holds(clause) != clause.isNegated) {
                continue;
            }
            if (clause.kind == Clause::Kind::group) {
                addFindings(*clause.inner, !clause.isNegated, findings);
            } else {
                findings.push_back(finding(reading(clause)));
            }
        }
    }
}

std::string Judge::explain(const Condition& condition) {
    Words findings;
    addFindings(condition, true, findings);
    return listInProse(findings, "and");
}

}  // namespace satchel::core
