#include "audit/loops/hook_deals.hpp"

#include <algorithm>
#include <cmath>

#include "audit/loops/hook_accounting.hpp"
#include "worlds/mentions.hpp"

namespace satchel::core {

namespace {

class HookDealBuilder {
public:
    HookDealBuilder(const Session& session, MarketAccounts& accounts, double leastDamage)
        : world_(session.world()),
          player_{session.player()},
          accounts_(accounts),
          accounting_(session, accounts),
          mentions_(findMentions(session)),
          leastDamage_(leastDamage) {}

    void run() {
        std::set<Party> parties;
        for (const SceneHook& hook : listHooks(world_)) {
            if (std::holds_alternative<Hook>(hook.event)) {
                parties.insert({hook.entity, hook.item});
            }
        }
        for (const EntityId id : mentions_.healths) {
            parties.insert({id});
        }
        // A key can open a lock again after a hook has locked it.
        for (const EntityId id : mentions_.named) {
            if (world_[id].lock) {
                parties.insert({id});
            }
        }
        forEachItem(world_, [&](ItemId id, const ItemDef& item) {
            if (item.entity && item.entity->drops && !item.retired) {
                parties.insert({.blueprint = id});
            }
        });
        const std::set<Party> acceptors = withEveryAcceptor(parties);
        forEachItem(world_, [&](ItemId id, const ItemDef& item) {
            if (!item.retired) {
                const bool leavesRemainder = item.use.orEmpty().consume && world_.catalog().remainderOf(id);
                addUses(id, leavesRemainder ? acceptors : parties);
                addWearing(id);
            }
        });
        for (const Party party : parties) {
            addDealsWith(party);
        }
    }

private:
    using Limit = MarketAccounts::Limit;
    using Drafts = std::vector<DraftDeal>;

    /// Adds every party that an item can be used on. Such a use gains the item's remainder, even without a
    /// hook.
    std::set<Party> withEveryAcceptor(std::set<Party> parties) const {
        for (const EntityId id : world_.entitiesById()) {
            if (world_[id].traits().target) {
                parties.insert({id});
            }
        }
        forEachItem(world_, [&](ItemId id, const ItemDef& item) {
            if (item.entity && (item.entity->target || item.entity->lock) && !item.retired) {
                parties.insert({.blueprint = id});
            }
        });
        return parties;
    }

    HookSteps stepsFor(Party party, Hook hook) const { return stepsOf(profileOf(world_, party), hook); }

    HookSteps stepsFor(ItemId item, ItemHook hook) const {
        const auto found = world_[item].hooks.find(hook);
        return found != world_[item].hooks.end() ? found->second : HookSteps();
    }

    void addAll(Drafts drafts) {
        for (DraftDeal& draft : drafts) {
            accounts_.add(std::move(draft));
        }
    }

    /// Returns the ways to use the item, before any hook: with a charge, and by spending the copy.
    Drafts draftsOfUsing(ItemId id, Party target) {
        const ItemDef& item = world_[id];
        const Usable& use = item.use.orEmpty();
        const Party recipient = use.others && target && stateOf(world_, target).health ? target : player_;
        DraftDeal draft{{.kind = Deal::Kind::use, .item = id, .party = target, .needs = {{id}}}};
        for (const Effect& effect : use.effects) {
            if (effect.type == Effect::Type::coins) {
                accounting_.pay(draft, recipient, *effect.amount);
            } else if (effect.type == Effect::Type::heal) {
                accounting_.heal(draft, recipient,
                                 effect.percent > 0 ? limits::count : effect.amount.value_or(0));
            }
        }
        Drafts drafts;
        if (item.maxCharges) {
            drafts.emplace_back(draft).changes[accounts_.accountOf(Limit::charges, {}, id)] -= 1;
        }
        if (use.consume || !item.maxCharges) {
            drafts.emplace_back(draft).changes[id.index()] -= use.consume ? 1 : 0;
        }
        if (const ItemId left = world_.catalog().remainderOf(id); left && use.consume) {
            accounts_.giveAll(drafts.back(), {.gives = {{left, 1, {}, {}, {}}}});
        }
        return drafts;
    }

    void addUses(ItemId id, const std::set<Party>& parties) {
        const ItemDef& item = world_[id];
        const HookSteps own = stepsFor(id, ItemHook::use);
        if (!own.empty() || !item.use.orEmpty().effects.empty()) {
            addAll(accounting_.after(draftsOfUsing(id, {}), own, player_, id));
        }
        for (const Party party : parties) {
            const std::optional<Target>& target = profileOf(world_, party).target;
            const Shared<Lock>& lock = stateOf(world_, party).lock;
            const bool isAlwaysAccepted = target && item.hasTags(target->accepts);
            const bool isAccepted = isAlwaysAccepted || (lock && item.hasTags(lock->accepts));
            if (!isAccepted && !(item.use.orEmpty().others && stateOf(world_, party).health)) {
                continue;
            }
            Drafts drafts = draftsOfUsing(id, party);
            for (DraftDeal& draft :
                 isAccepted && !isAlwaysAccepted ? std::span(drafts) : std::span<DraftDeal>()) {
                // A lock accepts a key only while it is locked.
                const std::string path = nameOfParty(world_, party) + ".lock.open";
                draft.guards.emplace_back(
                    path,
                    Clause{.kind = Clause::Kind::pointer, .comparison = Comparison::equal, .json = false});
                draft.settings[path] = true;
            }
            drafts = accounting_.after(std::move(drafts),
                                       isAccepted ? stepsFor(party, Hook::accept) : HookSteps(), party, id);
            addAll(accounting_.after(std::move(drafts), own, player_, id));
        }
    }

    void addWearing(ItemId id) {
        if (world_[id].hooks.contains(ItemHook::equip) || world_[id].hooks.contains(ItemHook::unequip)) {
            Drafts drafts = {{{.kind = Deal::Kind::wearAndUnequip, .item = id, .needs = {{id}}}}};
            drafts = accounting_.after(std::move(drafts), stepsFor(id, ItemHook::equip), player_, id);
            addAll(accounting_.after(std::move(drafts), stepsFor(id, ItemHook::unequip), player_, id));
        }
    }

    /// Returns the ways for the draft to turn out once it has set off these hooks of its party, in this
    /// order.
    Drafts afterHooks(DraftDeal draft, std::initializer_list<Hook> hooks) {
        const Party party = draft.deal.party;
        const ItemId item = draft.deal.item;
        if (std::ranges::all_of(hooks, [&](Hook hook) { return onlyTalks(stepsFor(party, hook)); }) &&
            draft.deal.gives.empty()) {
            return {};
        }
        Drafts drafts = {std::move(draft)};
        for (const Hook hook : hooks) {
            drafts = accounting_.after(std::move(drafts), stepsFor(party, hook), party, item);
        }
        return drafts;
    }

    void addFighting(Party party) {
        // A hit that does no damage can be repeated for ever.
        DraftDeal hit{{.kind = Deal::Kind::hit, .party = party}};
        hit.changes[accounts_.accountOf(Limit::health, party)] = -std::min(leastDamage_, 1.0);
        addAll(afterHooks(hit, {Hook::hit}));
        DraftDeal kill{{.kind = Deal::Kind::kill, .party = party},
                       {{accounts_.accountOf(Limit::life, party), -1}}};
        if (const LootTableId drops = profileOf(world_, party).drops) {
            accounts_.giveAll(kill, {.rolls = {{drops}}});
        }
        addAll(afterHooks(kill, {Hook::death}));
    }

    void addHandling(Party party) {
        const ItemId own = party.entity ? world_[party.entity].item.item : party.blueprint;
        if (own) {
            addAll(afterHooks({{.kind = Deal::Kind::setDownAndTake, .item = own, .party = party}},
                              {Hook::drop, Hook::take}));
        }
        const std::optional<Holder>& holder = stateOf(world_, party).holder;
        const bool canBeRefilled =
            holder && (holder->canPutInto || mentions_.filled.contains(party.entity) || party.blueprint);
        const HookSteps steps = stepsFor(party, Hook::take);
        if (party == player_ || !canBeRefilled || onlyTalks(steps)) {
            return;
        }
        const bool namesTheItem = std::ranges::any_of(steps, [](const Parsed<Step>& step) {
            return findVariable(spell(*step.form), "$item") != std::string::npos;
        });
        bool isFirst = true;
        forEachItem(world_, [&](ItemId id, const ItemDef& item) {
            if (id != own && !item.retired && (std::exchange(isFirst, false) || namesTheItem)) {
                addAll(afterHooks(
                    {{.kind = Deal::Kind::setDownAndTake, .item = id, .party = party, .needs = {{id}}}},
                    {Hook::take}));
            }
        });
    }

    void addTicking(Party party) {
        for (DraftDeal& draft : afterHooks({{.kind = Deal::Kind::wait, .party = party}}, {Hook::tick})) {
            // Income that comes with time alone is meant to, as a recipe without inputs is.
            if (std::ranges::none_of(draft.changes, [](const auto& change) { return change.second < 0; })) {
                std::erase_if(draft.changes,
                              [&](const auto& change) { return accounts_.counts(change.first); });
                draft.deal.gives.clear();
                draft.deal.doubt.clear();
            }
            accounts_.add(std::move(draft));
        }
    }

    void addDealsWith(Party party) {
        if (stateOf(world_, party).lid) {
            addAll(
                afterHooks({{.kind = Deal::Kind::openAndClose, .party = party}}, {Hook::open, Hook::close}));
        }
        if (stateOf(world_, party).health) {
            addFighting(party);
        }
        addHandling(party);
        addTicking(party);
        addAll(afterHooks({{.party = party}}, {Hook::change}));
        addAll(afterHooks({{.item = party.blueprint, .party = party},
                           {{accounts_.accountOf(Limit::attachment, party), -1}}},
                          {Hook::attach}));
    }

    const World& world_;
    Party player_;
    MarketAccounts& accounts_;
    HookAccounting accounting_;
    Mentions mentions_;
    double leastDamage_;
};

}  // namespace

void addHookDeals(const Session& session, MarketAccounts& accounts, double leastDamage) {
    HookDealBuilder(session, accounts, leastDamage).run();
}

}  // namespace satchel::core
