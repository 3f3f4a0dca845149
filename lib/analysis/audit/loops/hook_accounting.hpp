#pragma once

#include "audit/loops/market_accounts.hpp"

namespace satchel::core {

/// Works out what a hook's steps can gain at best. A cost counts only if the gains cannot be had without it.
class HookAccounting {
public:
    HookAccounting(const Session& session, MarketAccounts& accounts)
        : session_(session), world_(session.world()), player_{session.player()}, accounts_(accounts) {}

    /// Returns each way in which the drafts can turn out after the steps. `self` and `item` are the hook's.
    std::vector<DraftDeal> after(std::vector<DraftDeal> drafts, const HookSteps& steps, Party self,
                                 ItemId item);
    void pay(DraftDeal& draft, Party to, double coins);
    void heal(DraftDeal& draft, Party to, double amount);

private:
    /// A hook's step without its `if`s, with the hook's variables filled in.
    struct BoundStep {
        Step step;
        Party doer;
        /// The conditions of its `if`s, each with the party that it is judged for.
        std::vector<std::pair<Condition, Party>> conditions = {};
        /// The conditions as they were written. Neighbours with the same text run together.
        std::string conditionText = {};
        bool isTried = false;
        /// Whether the step acts as an entity that does not exist yet, because only a hook creates it.
        bool actsAsSpawned = false;
    };

    BoundStep bind(const Step& written) const;
    /// Returns nothing for a container's name, and for an entity that does not exist yet.
    std::optional<Party> partyCalled(std::string_view name) const;
    /// Records that the condition must have this value, as far as that makes single clauses necessary.
    void require(DraftDeal& draft, const Condition& condition, Party subject, bool value) const;
    /// Whether the step may change what its own conditions read.
    bool mayChangeItsConditions(const BoundStep& bound) const;
    void apply(DraftDeal& draft, const BoundStep& bound, bool countsCosts);
    void applyRemoving(DraftDeal& draft, const Step& step);
    void applyTransforming(DraftDeal& draft, const Step& step, bool countsCosts);
    void applySpawning(DraftDeal& draft, const Step& step);
    void applyAltering(DraftDeal& draft, const Step& step, bool countsCosts);
    void giveAnything(DraftDeal& draft, const Step& step) const;
    /// Handles a step that may add hooks, a shop or a target to the world. The market lacks the deals that
    /// these allow, so a loop cannot be ruled out even if the step runs only once.
    void allowAnyDeal(const Step& step);
    bool attachesOnlyFields(const Step& step) const;

    const Session& session_;
    const World& world_;
    Party player_;
    MarketAccounts& accounts_;
    Party self_;
    ItemId item_;
};

}  // namespace satchel::core
