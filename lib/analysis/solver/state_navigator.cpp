#include "solver/state_navigator.hpp"

#include "base/numbers.hpp"
#include "moves/phrasing.hpp"

#include <algorithm>
#include <stdexcept>

namespace satchel::core {

StateNavigator::StateNavigator(Session& session, EntityId actor, const SearchTree& tree,
                               const MoveStore& moves, StateKeyHasher& keys, SearchBudget& budget)
    : world_(session.world()),
      actor_(actor),
      tree_(tree),
      moves_(moves),
      keys_(keys),
      trials_(session, actor, [&budget] { budget.checkTime(); }),
      start_(world_.mark()),
      rollbackPoints_{{0, start_}} {}

void StateNavigator::rollBackTo(Mark mark) {
    keys_.noteEditsSince(mark);
    world_.rollBackTo(mark);
}

void StateNavigator::replay(NodeId node) {
    if (!play(trials_, moves_.recall(world_, tree_[node].move))) {
        throw std::logic_error("a step of the search does not replay");
    }
    rollbackPoints_.emplace_back(node, world_.mark());
}

void StateNavigator::visit(NodeId node) {
    // A checkpoint is saved when a visit has to replay more than `longWay` moves. `longWay` is lower if the
    // search is deep and narrow, where narrow means fewer than `narrow` nodes per depth on average. In such a
    // search, consecutive nodes may share only a distant ancestor, so replays are long. Such a search also
    // has few enough nodes to afford the extra checkpoints.
    constexpr std::size_t narrow = 1'000;
    const std::size_t longWay = tree_[node].cost > 8 && node / tree_[node].cost < narrow ? 1 : 12;
    path_.clear();
    NodeId from = node;
    // Climb from `node` to the nearest ancestor that is in `rollbackPoints_` or has a checkpoint. A parent's
    // NodeId is always lower than its child's, so an entry of `rollbackPoints_` with a higher id than `from`
    // cannot be that ancestor, and is discarded.
    for (;; from = tree_[from].parent) {
        while (rollbackPoints_.back().first > from) {
            rollbackPoints_.pop_back();
        }
        if (rollbackPoints_.back().first == from || checkpoints_.contains(from)) {
            break;
        }
        path_.push_back(from);
    }
    const bool isOnTrail = rollbackPoints_.back().first == from;
    rollbackPoints_.resize(isOnTrail ? rollbackPoints_.size() : 1);
    rollBackTo(rollbackPoints_.back().second);
    const Mark before = world_.mark();
    if (!isOnTrail) {
        world_.restore(checkpoints_.at(from));
        rollbackPoints_.emplace_back(from, world_.mark());
    }
    std::for_each(path_.rbegin(), path_.rend(), [&](NodeId step) { replay(step); });
    keys_.noteEditsSince(before);
    keys_.catchUp();
    if (path_.size() > longWay) {
        checkpoints_.emplace(node, world_.checkpoint());
        while (tree_[checkpoints_.begin()->first].cost + 2 * longWay + 1 < tree_[node].cost) {
            checkpoints_.erase(checkpoints_.begin());
        }
    }
}

Words StateNavigator::wordsFor(NodeId node) {
    rollBackTo(start_);
    rollbackPoints_.resize(1);
    Words words;
    for (const NodeId step : tree_.pathTo(node)) {
        const MoveOrWait turn = moves_.recall(world_, tree_[step].move);
        words.push_back(turn.move.kind != nullptr ? Phrasing(world_, actor_).textOf(turn.move)
                                                  : textOfWait(turn.wait));
        replay(step);
    }
    return words;
}

}  // namespace satchel::core
