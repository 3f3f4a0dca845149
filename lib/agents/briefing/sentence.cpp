#include "briefing/sentence.hpp"

#include <cmath>
#include <map>

#include "base/numbers.hpp"
#include "briefing/item_facts.hpp"
#include "model/display_names.hpp"
#include "model/slot_changes.hpp"
#include "rules/reach.hpp"
#include "serialization/json.hpp"

namespace satchel::core {
namespace {

std::string asSentence(std::string_view text) {
    const std::string sentence = capitalised(onOneLine(text));
    return contains(std::string_view(".?!"), sentence.back()) ? sentence : sentence + '.';
}

std::string copiesCalled(const std::string& name, std::int64_t count) {
    return count == 1 ? name : formatted("{} ×{}", name, count);
}

/// Describes a step's events, and then whatever else the actor has gained or lost.
class StepTeller {
public:
    StepTeller(const Session& session, EntityId actor)
        : session_(session),
          world_(session.world()),
          actor_(actor),
          before_(entitiesEditedSince(world_, session.stepStart())) {}

    Words clauses() {
        for (const Change& change : session_.changes()) {
            count(change, change.before, -1);
            count(change, change.after, 1);
        }
        std::vector<Event> events = session_.events();
        // A use is logged after its effects, but should be described before them.
        std::stable_partition(events.begin(), events.end(),
                              [](const Event& event) { return event.type == Event::Type::used; });
        for (auto event = events.begin(); event != events.end(); ++event) {
            const bool isAKey = event->type == Event::Type::itemAccepted && event + 1 != events.end() &&
                                (event + 1)->type == Event::Type::unlocked;
            if (event->isSeen && !isAKey) {
                tell(*event);
            }
        }
        tellOfStacks();
        tellOfActor();
        return std::move(clauses_);
    }

private:
    using Counts = std::map<std::string, std::int64_t>;

    void count(const Change& change, const std::optional<Change::Side>& side, std::int64_t sign) {
        const EntityId owner = world_.findEntity(change.entity);
        const ContainerId container = owner ? findContainer(world_, owner, change.container) : ContainerId();
        if (!side || !container || barrierTo(world_, actor_, container, Sense::sight) != Code::none) {
            return;
        }
        const std::string& name = nameOf(world_[side->stack.item], side->stack.data);
        (owner == actor_ ? own_ : others_[change.entity])[name] += sign * side->stack.count;
        if (owner == actor_ && world_[container].isWorn()) {
            worn_[name] += sign * side->stack.count;
        }
    }

    std::string called(const std::string& id) const {
        if (const EntityId entity = world_.findEntity(id)) {
            return entity == actor_ ? "you" : nameOf(world_, entity);
        }
        const auto removed = std::ranges::find_if(before_, [&](const auto& entry) {
            return entry.second && entry.second->id == id && !entry.second->item;
        });
        return removed != before_.end() && !removed->second->traits().name.empty()
                   ? removed->second->traits().name
                   : "something";
    }

    /// Returns text such as `Rat dies` or `you die`.
    std::string does(const std::string& id, std::string_view verb) const {
        return formatted("{} {}{}", called(id), verb, id == world_[actor_].id ? "" : "s");
    }

    void tell(const Event& event) {
        using Type = Event::Type;
        const std::string item = !event.item                ? ""
                                 : event.isItemUnidentified ? world_[event.item].standIn
                                                            : world_[event.item].displayName;
        const auto moved = [&](std::string_view verb, int sign) {
            own_[item] -= event.entity == world_[actor_].id ? sign * event.count.value_or(1) : 0;
            const std::string price =
                event.coins ? formatted(" for {} coin{}", *event.coins, event.coins == 1 ? "" : "s") : "";
            return formatted("{} {}{}", does(event.entity, verb), copiesCalled(item, event.count.value_or(1)),
                             price);
        };
        const auto clause = [&]() -> std::string {
            switch (event.type) {
                case Type::pickedUp:
                    return moved("take", 1);
                case Type::bought:
                    return moved("buy", 1);
                case Type::dropped:
                    return moved("drop", -1);
                case Type::sold:
                    return moved("sell", -1);
                case Type::used:
                    own_[item] += own_[item] < 0 ? 1 : 0;
                    return does(event.entity, "use") + ' ' + item;
                case Type::itemAccepted:
                    return does(event.entity, "accept") + ' ' + item;
                case Type::unlocked:
                    return does(event.entity, "unlock");
                case Type::opened:
                    return does(event.entity, "open");
                case Type::closed:
                    return does(event.entity, "close");
                case Type::died:
                    return does(event.entity, "die");
                case Type::healed:
                    return formatted("{} {} health",
                                     does(event.entity, event.amount < 0.0 ? "lose" : "regain"),
                                     formatNumber(std::abs(event.amount.value_or(0))));
                case Type::hit:
                    return formatted("{} {} for {}", does(event.isAgentSeen ? event.by : "", "hit"),
                                     called(event.entity), formatNumber(event.amount.value_or(0)));
                case Type::said:
                    return does(event.entity, "say") + ' ' + inQuotes(event.text);
                default:
                    return does(event.entity, "craft") + ' ' + productsOf(event);
            }
        };
        clauses_.push_back(clause());
    }

    std::string productsOf(const Event& event) {
        hasCrafted_ = true;
        Words products;
        for (const StackRecord& output : world_.catalog()[event.recipe].exchange.gives) {
            const std::string& name = nameOf(world_[output.item], output.data);
            const std::int64_t made = std::int64_t{output.count} * event.count.value_or(1);
            own_[name] -= event.entity == world_[actor_].id ? made : 0;
            products.push_back(copiesCalled(name, made));
        }
        return products.empty() ? world_.catalog()[event.recipe].id : listInProse(products, "and");
    }

    void tellOf(const Counts& counts, std::string_view verb, int sign) {
        Words names;
        for (const auto& [name, change] : counts) {
            if (change * sign > 0) {
                names.push_back(copiesCalled(name, change * sign));
            }
        }
        if (!names.empty()) {
            clauses_.push_back(formatted("you {} {}", verb, listInProse(names, "and")));
        }
    }

    void tellOfStacks() {
        for (const auto& [id, counts] : others_) {
            for (const auto& [name, change] : counts) {
                if (const std::int64_t put = std::min(change, -own_[name]); put > 0) {
                    own_[name] += put;
                    const bool liesOn = world_[world_.findEntity(id)].traits().supporter.has_value();
                    clauses_.push_back(formatted("you put {} {} {}", copiesCalled(name, put),
                                                 liesOn ? "on" : "in", called(id)));
                }
            }
        }
        tellOf(worn_, "take off", -1);
        tellOf(worn_, "wear", 1);
        tellOf(own_, hasCrafted_ ? "use up" : "part with", -1);
        tellOf(own_, "get", 1);
    }

    void tellOfActor() {
        const auto found = before_.find(actor_);
        if (found == before_.end() || !found->second) {
            return;
        }
        const Entity& then = *found->second;
        const Entity& now = world_[actor_];
        if (then.at != now.at && now.at) {
            clauses_.push_back("you arrive in " + nameOf(world_, now.at));
        } else if (then.position != now.position) {
            clauses_.insert(clauses_.begin(), "you walk");
        }
        const Coins gained = now.coins() - then.coins();
        if (gained != 0 && std::ranges::none_of(session_.events(),
                                                [](const Event& event) { return event.coins.has_value(); })) {
            clauses_.push_back(formatted("you {} {} coin{}", gained > 0 ? "gain" : "pay", std::abs(gained),
                                         std::abs(gained) == 1 ? "" : "s"));
        }
        for (const std::string& id : now.recipes.orEmpty()) {
            if (const RecipeId recipe = world_.catalog().findRecipe(id);
                recipe && !contains(then.recipes.orEmpty(), id)) {
                const std::vector<StackRecord>& made = world_.catalog()[recipe].exchange.gives;
                clauses_.push_back(
                    "you learn to make " +
                    (made.empty() ? id : nameOf(world_[made.front().item], made.front().data)));
            }
        }
    }

    const Session& session_;
    const World& world_;
    EntityId actor_;
    std::map<EntityId, Shared<Entity>> before_;
    // The net changes by name, minus the changes that have already been described.
    Counts own_;
    Counts worn_;
    std::map<std::string, Counts> others_;
    bool hasCrafted_ = false;
    Words clauses_;
};

/// Joins the clauses. If all start with "you", the subject is said only once.
std::string joinClauses(Words clauses) {
    constexpr std::string_view you = "you ";
    const bool isAllYou =
        std::ranges::all_of(clauses, [&](const std::string& clause) { return clause.starts_with(you); });
    for (std::size_t index = 1; isAllYou && index < clauses.size(); ++index) {
        clauses[index].erase(0, you.size());
    }
    return listInProse(clauses, "and");
}

std::string stackInWords(const World& world, const Value& stack) {
    const ItemId item = world.catalog().findItemById(stack["item"].text());
    // An unidentified copy is reported under its stand-in, and without its definition.
    if (!item || stack["definition"].isNull()) {
        return "it is " + copiesCalled(item ? nameOf(world[item], {}) : stack["item"].text(),
                                       std::llround(stack["count"].number()));
    }
    const Words facts = stack["data"].isNull() ? factsOfCopy(world, {item, 1, {}, {}}) : Words();
    return formatted("it is {}{}{}",
                     copiesCalled(world[item].displayName, std::llround(stack["count"].number())),
                     facts.empty() ? "" : ": ", joinWith(facts, "; "));
}

std::string answerInWords(const Session& session, const Value& answer) {
    if (answer.isEmpty() || (answer.isText() && onOneLine(answer.text()).empty())) {
        return "there is none";
    }
    if (answer.isScalar()) {
        return (answer.isText() ? "" : "the answer is ") + answer.text();
    }
    if (const Value* isDone = answer.find("ok")) {
        return isDone->isTrue() ? "that would work" : "that would not work: " + answer["message"].text();
    }
    if (answer.find("item") != nullptr) {
        return stackInWords(session.world(), answer);
    }
    if (answer.isList() && answer.elements().front().find("facts") != nullptr) {
        return "you take stock";
    }
    const std::vector<std::string_view> lines = splitAt(session.valueText(), '\n');
    return "the answer is " +
           (lines.empty() ? toJson(answer) : joinWith(Words(lines.begin(), lines.end()), "; "));
}

}  // namespace

std::string capitalised(std::string text) {
    if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') {
        text.front() = static_cast<char>(text.front() - 'a' + 'A');
    }
    return text;
}

std::string sentenceOf(const Session& session, EntityId actor) {
    const Outcome& outcome = session.outcome();
    if (!outcome.isDone()) {
        return asSentence(onOneLine(outcome.message).empty() ? outcome.reason() : outcome.message);
    }
    if (session.hasGivenUp()) {
        return "You give up.";
    }
    if (outcome.value) {
        return asSentence(answerInWords(session, *outcome.value));
    }
    const Words clauses = session.world().exists(actor) ? StepTeller(session, actor).clauses() : Words();
    return !clauses.empty()            ? asSentence(joinClauses(clauses))
           : session.hasChangedWorld() ? "It is done."
                                       : "Nothing changes.";
}

}  // namespace satchel::core
