#pragma once

#include "audit/dead_ends/hazards.hpp"

namespace satchel::core {

/// How closely the abstract search follows an item or a wallet.
enum class Tracked : std::uint8_t {
    /// The search assumes that the player has any amount to do harm with, and none to reach the goal with.
    no,
    /// The search knows how much the player can get hold of at least, but not where it lies.
    byCount,
    exactly
};

/// What the abstract search follows. It starts with what one plan uses, and grows whenever that proves too
/// coarse.
class Tracking {
public:
    /// `world` is any version of the audited world. Only its definitions are read.
    Tracking(const World& world, const Hazards& hazards);

    Tracked of(ItemId item) const { return items_[item.index()]; }
    Tracked ofWallet(EntityId owner) const;
    bool follows(EntityId entity) const { return entities_.contains(entity); }
    /// Whether a plan needs room in the entity, and the player may be unable to clear it again.
    bool needsRoomIn(EntityId entity) const { return needingRoom_.contains(entity); }
    /// Grows with every change, other than by `noteSurplus`.
    std::size_t revision() const { return revision_; }

    void track(ItemId item, Tracked least = Tracked::byCount);
    void follow(EntityId entity) { revision_ += entities_.insert(entity).second ? 1U : 0U; }
    void trackWallet(EntityId owner) { revision_ += wallets_.insert(owner).second ? 1U : 0U; }
    /// Tracks all that the plan changes or needs, when it is played from the session's present state.
    void trackPlan(Session& session, const Words& plan);
    /// Tracks the sources of the tracked items or, if they are tracked already, follows everything exactly.
    void widen();

    /// Records that real play may have more of an item, or more coins in a wallet, than the search counts.
    void noteSurplus(ItemId item, EntityId owner) { surplus_.emplace(item, owner); }
    bool mayHaveSurplus(ItemId item, EntityId owner) const { return surplus_.contains({item, owner}); }
    std::size_t surplusCount() const { return surplus_.size(); }
    void forgetSurplus() { surplus_.clear(); }

private:
    bool needsExactCopies(ItemId id) const;
    void trackEdits(const World& world, EntityId player, Mark start);
    void trackPouches();

    const World& world_;
    const Hazards& hazards_;
    std::vector<Tracked> items_;
    std::set<EntityId> wallets_;
    std::set<EntityId> entities_;
    std::set<EntityId> needingRoom_;
    /// For each item, the items whose copies start with it inside them, or drop it.
    std::multimap<ItemId, ItemId> carriers_;
    std::set<std::pair<ItemId, EntityId>> surplus_;
    bool isAllExact_ = false;
    std::size_t revision_ = 0;
};

}  // namespace satchel::core
