#include "audit/loops/loop_script.hpp"

#include <algorithm>

#include "audit/loops/loop_setup.hpp"
#include "base/numbers.hpp"
#include "model/name_quoting.hpp"
#include "model/undoing.hpp"
#include "moves/phrasing.hpp"
#include "rules/name_lookup.hpp"
#include "session/condition_judge.hpp"
#include "session/trials.hpp"

namespace satchel::core {

namespace {

std::string withCount(const std::string& text, std::int64_t count) {
    return count > 1 ? formatted("{} {}", text, count) : text;
}

/// Whether the rest of the world is in no worse a state for another round: nobody has less health or fewer
/// coins, and no field or stat has changed.
bool isAsItWas(const World& world, const WorldState& earlier, bool readsStats) {
    return std::ranges::all_of(world.entitiesById(), [&](EntityId id) {
        const Entity* before =
            id.index() < earlier.entities.size() ? earlier.entities[id.index()].get() : nullptr;
        const Entity& now = world[id];
        return before == nullptr || before->id != now.id ||
               (before->fields.orEmpty() == now.fields.orEmpty() &&
                (!readsStats || before->raised.orEmpty() == now.raised.orEmpty()) &&
                before->health.value_or(Health{}).current <= now.health.value_or(Health{}).current &&
                before->coins() <= now.coins());
    });
}

class LoopScriptWriter {
public:
    LoopScriptWriter(AuditContext& context, const LoopPlan& plan, const Areas& areas, bool sellsSingly)
        : context_(context),
          session_(context.real),
          world_(session_.world()),
          player_(session_.player()),
          plan_(plan),
          areas_(areas),
          sellsSingly_(sellsSingly),
          trials_(session_, player_) {}

    std::optional<Finding> run() {
        const Undoing undoing(world_);
        Census before = belongingsOf(world_, player_);
        if (!std::ranges::all_of(plan_.legs, [&](const LoopPlan::Leg& leg) { return playLeg(leg); })) {
            return std::nullopt;
        }
        partWithEmptiedCopies(before);
        if (!goTo(plan_.home) || !gainSince(before)) {
            return std::nullopt;
        }
        before = belongingsOf(world_, player_);
        const WorldState afterOneRound = world_.state();
        const bool replays =
            std::ranges::all_of(script_, [&](const std::string& step) { return trials_.playText(step); });
        const auto gain = replays ? gainSince(before) : std::nullopt;
        if (!gain || !isAsItWas(world_, afterOneRound, anyCondition([](const Clause& clause) {
                                    return clause.kind == Clause::Kind::stat;
                                })) ||
            anyCondition([&](const Clause& clause) { return mayCap(clause, gain->first); })) {
            return std::nullopt;
        }
        const std::string subject = gain->first ? world_[gain->first].id : "coins";
        return Finding{
            .kind = FindingKind::endless,
            .subject = subject,
            .message = formatted("each round of these steps gains {} {}, and loses nothing", gain->second,
                                 gain->second == 1 && !gain->first ? "coin" : subject),
            .script = script_};
    }

private:
    using Kind = Deal::Kind;

    bool anyCondition(const std::function<bool(const Clause&)>& test) const {
        return std::ranges::any_of(plan_.legs, [&](const LoopPlan::Leg& leg) {
            return std::ranges::any_of(leg.deal.conditions, test);
        });
    }

    /// Whether the clause stops holding once the player has enough of what the loop gains.
    bool mayCap(const Clause& clause, ItemId gain) const {
        const bool readsIt = !gain ? clause.kind == Clause::Kind::coins
                                   : clause.countsCopies() && (!clause.tag.empty() ||
                                                               contains(itemsNamedBy(world_, clause), gain));
        return readsIt && !(clause.isNegated ? clause.asksLess() : clause.asksMore());
    }

    /// Returns what the round has gained, provided that the player has lost nothing.
    std::optional<std::pair<ItemId, std::int64_t>> gainSince(Census before) const {
        if (!world_.exists(player_)) {
            return std::nullopt;
        }
        Census after = belongingsOf(world_, player_);
        if (std::ranges::any_of(before,
                                [&](const auto& entry) { return after[entry.first] < entry.second; })) {
            return std::nullopt;
        }
        for (const auto& [item, count] : after) {
            if (count > before[item] && (item == plan_.gain || plan_.gainsAnything)) {
                return std::pair(item, count - before[item]);
            }
        }
        return std::nullopt;
    }

    bool play(const std::string& step) {
        const Mark start = world_.mark();
        if (script_.size() == mostLoopSteps || !trials_.playText(step) || !world_.exists(player_)) {
            world_.rollBackTo(start);
            return false;
        }
        script_.push_back(step);
        return true;
    }

    bool bringAbout(const Condition& condition) {
        constexpr std::size_t statesForAWay = 5'000;
        const Solution solution = context_.search(session_, {&condition}, statesForAWay);
        return solution.status == Solution::Status::found &&
               std::ranges::all_of(solution.plan, [&](const std::string& step) { return play(step); });
    }

    bool goTo(EntityId place) {
        for (const auto& [name, exit] : place ? areas_.wayBetween(placeOf(world_, player_), place)
                                              : std::vector<std::pair<std::string, Exit>>()) {
            if (!play("go " + asWord(name))) {
                break;
            }
        }
        if (!place || placeOf(world_, player_) == place) {
            return true;
        }
        // A hook may teleport the player where no exit leads.
        const Clause isThere{.kind = Clause::Kind::at, .subject = world_[place].id};
        return bringAbout({{{isThere}}, ""});
    }

    /// A new copy has a new id in each round, so it goes by its item's name.
    std::string wordFor(Party party) const {
        return party.entity ? world_[party.entity].id : asWord(world_[party.blueprint].displayName);
    }

    std::string stepOfCrafting(const Recipe& recipe, std::int64_t times) const {
        Words chosen;
        for (const auto& [pool, item] : plan_.choices) {
            const auto hasTheChoice = [&, item = item](const Ingredient& input) {
                return !input.item && input.matches(item, world_[item]);
            };
            if (std::ranges::any_of(recipe.exchange.takes, hasTheChoice) &&
                !contains(chosen, world_[item].id)) {
                chosen.push_back(world_[item].id);
            }
        }
        std::string step = withCount("craft " + asWord(recipe.id), times);
        if (!chosen.empty()) {
            appendNameList(step += " using=", chosen);
        }
        return step;
    }

    bool playUsing(const Deal& deal) {
        const Millis cooldown = world_[deal.item].use.orEmpty().cooldown;
        return play("use " + asWord(world_[deal.item].id) +
                    (deal.party ? " on " + wordFor(deal.party) : "")) &&
               (cooldown == Millis{0} || play(textOfWait(cooldown)));
    }

    bool playKilling(Party party) {
        const EntityId victim = entityOf(session_, party);
        while (victim && world_.exists(victim) && world_[victim].isAlive()) {
            if (!play("hit " + wordFor(party))) {
                return false;
            }
        }
        return static_cast<bool>(victim);
    }

    bool playUnpacking(const Deal& deal) {
        if (deal.item && !playUsing(deal)) {
            return false;
        }
        // The step is refused, and so left out, if the copy has no lid or starts open.
        if (!deal.gives.empty()) {
            play("open " + wordFor(deal.party));
        }
        return true;
    }

    bool playOpeningAndClosing(const Deal& deal) {
        if (!play("open " + wordFor(deal.party))) {
            return false;
        }
        collect(deal, 1);
        return play("close " + wordFor(deal.party));
    }

    /// Puts into the party what its `tick` hook takes from its own containers.
    void deliverTo(const Deal& deal) {
        for (const Ingredient& input : deal.needs) {
            if (input.item && deal.party.entity != player_) {
                play(formatted("put {} {} in {}", asWord(world_[input.item].id), input.count,
                               wordFor(deal.party)));
            }
        }
    }

    /// Plays one deal's own steps, and returns how many times that has made the deal, or 0 if it was refused.
    std::int64_t playDeal(const Deal& deal, std::int64_t times) {
        const std::string item = deal.item ? asWord(world_[deal.item].id) : "";
        const std::string party = deal.party ? wordFor(deal.party) : "";
        const auto once = [](bool isDone) { return isDone ? 1 : 0; };
        switch (deal.kind) {
            case Kind::buy:
                return play(withCount("buy " + item, times) + " from " + party) ? times : 0;
            case Kind::sell:
                times = std::min<std::int64_t>(times, sellsSingly_ ? 1 : world_[deal.item].maxStack);
                return play(withCount("sell " + item, times) + " to " + party) ? times : 0;
            case Kind::craft: {
                const Recipe& recipe = world_.catalog()[deal.recipe];
                times = std::min<std::int64_t>(times, limits::craftBatch);
                return (!recipe.requirement || bringAbout(*recipe.requirement->form)) &&
                               play(stepOfCrafting(recipe, times))
                           ? times
                           : 0;
            }
            case Kind::salvage:
                return once(play("salvage " + item));
            case Kind::unpack:
                return once(playUnpacking(deal));
            case Kind::use:
                return once(playUsing(deal));
            case Kind::openAndClose:
                return once(playOpeningAndClosing(deal));
            case Kind::hit:
                return once(play("hit " + party));
            case Kind::kill:
                return once(playKilling(deal.party));
            case Kind::wearAndUnequip:
                return once(play("wear " + item) && play("unequip " + item));
            case Kind::setDownAndTake:
                return once(deal.needs.empty() ? play("drop " + item) && play("take " + item)
                                               : play(formatted("put {} 1 in {}", item, party)) &&
                                                     play(formatted("take {} 1 from {}", item, party)));
            case Kind::wait:
                deliverTo(deal);
                return once(play(textOfWait(session_.settings().tick)));
            case Kind::bookkeeping:
                break;
        }
        return times;
    }

    /// Takes what the deal has put anywhere but into the bag.
    void collect(const Deal& deal, std::int64_t times) {
        Census expected = beforeTheDeal_;
        for (const StackRecord& stack : deal.gives) {
            const std::string item = asWord(world_[stack.item].id);
            expected[stack.item] += stack.count * times;
            while (deal.kind != Kind::craft && deal.kind != Kind::salvage &&
                   belongingsOf(world_, player_)[stack.item] < expected[stack.item] &&
                   ((deal.party && play(formatted("take {} from {}", item, wordFor(deal.party)))) ||
                    play("take " + item))) {
            }
        }
    }

    void unsocketGems(const Deal& deal, std::int64_t times) {
        for (const StackRecord& stack : deal.gives) {
            for (std::int64_t gems = times * std::ssize(stack.data.orEmpty().sockets) * stack.count; gems > 0;
                 --gems) {
                // A name means the first stack of an item, which may have no gem left.
                const std::string id = foldCase(world_[stack.item].id);
                const StackName name(world_, id, Role::author);
                const std::optional<SlotRef> host = name.firstIn(
                    Containers(world_[player_].containers().carried),
                    [&](const Stack& some) { return !world_[some.data].orEmpty().sockets.empty(); });
                std::string step = "unsocket ";
                if (host) {
                    Phrasing(world_, player_).appendOwnStack(step, *host);
                }
                if (!host || !play(step)) {
                    break;
                }
            }
        }
    }

    /// In the next round, the name of an emptied container or host would mean the old copy and not the new
    /// one.
    void partWithEmptiedCopies(Census before) {
        for (const auto& [item, count] : belongingsOf(world_, player_)) {
            const bool isEmptied =
                item && item != plan_.gain && (world_[item].sockets || world_[item].entity);
            for (std::int64_t left = isEmptied ? count - before[item] : 0; left > 0; --left) {
                if (!play("sell " + asWord(world_[item].id)) && !play("drop " + asWord(world_[item].id))) {
                    break;
                }
            }
        }
    }

    bool playLeg(const LoopPlan::Leg& leg) {
        if (!goTo(leg.place)) {
            return false;
        }
        for (std::int64_t left = leg.times; left > 0;) {
            context_.budget.checkTime();
            beforeTheDeal_ = belongingsOf(world_, player_);
            const std::int64_t done = playDeal(leg.deal, left);
            if (done == 0) {
                return false;
            }
            collect(leg.deal, done);
            unsocketGems(leg.deal, done);
            left -= done;
        }
        return true;
    }

    AuditContext& context_;
    Session& session_;
    World& world_;
    EntityId player_;
    const LoopPlan& plan_;
    const Areas& areas_;
    bool sellsSingly_;
    Trials trials_;
    Words script_;
    Census beforeTheDeal_;
};

}  // namespace

std::optional<Finding> demonstrate(AuditContext& context, const LoopPlan& plan, const Areas& areas) {
    if (std::ranges::any_of(plan.legs, [](const LoopPlan::Leg& leg) { return leg.times > limits::count; })) {
        return std::nullopt;
    }
    for (const bool clearsTheBag : {false, true}) {
        const Undoing undoing(context.real.world());
        const Words setup = setUpLoop(context.real, plan, areas, clearsTheBag);
        for (const bool sellsSingly : {false, true}) {
            if (std::optional<Finding> finding = LoopScriptWriter(context, plan, areas, sellsSingly).run()) {
                finding->setup = setup;
                return finding;
            }
        }
    }
    return std::nullopt;
}

}  // namespace satchel::core
