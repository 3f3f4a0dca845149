#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/world.hpp"

namespace satchel::core {

/// A world's past: the steps that can be undone, the open transaction and the checkpoints.
class Timeline {
public:
    enum class Transaction : std::uint8_t { none, open, aborted };

    enum class Ending : std::uint8_t { none, kept, undone };

    Transaction transaction() const { return transaction_; }
    bool isInTransaction() const { return transaction_ != Transaction::none; }
    Mark transactionStart() const { return transactionStart_; }
    /// How the last step ended a transaction, if it did.
    Ending lastEnding() const { return lastEnding_; }

    /// Records a step that succeeded and changed something.
    void record(Mark start) {
        if (!isInTransaction()) {
            starts_.push_back(start);
            undoable_ = std::min(undoable_ + 1, limits::undoDepth);
        }
    }

    /// Discards the history that can no longer be undone, once enough of it has built up.
    void startStep(World& world) {
        lastEnding_ = Ending::none;
        if (starts_.size() >= 5 * limits::undoDepth) {
            starts_.erase(starts_.begin(), starts_.end() - static_cast<std::ptrdiff_t>(limits::undoDepth));
            world.forgetBefore(starts_.front());
        }
    }

    // These functions throw the error `not-allowed` when called in the wrong transaction state.
    void begin(const World& world);
    void commit(const World& world);
    /// Ends the transaction. The caller must roll the world back.
    void cancel();
    void requireNoTransaction(std::string_view verb) const;

    /// Rolls back the open transaction. Every step is then refused until the transaction is ended.
    void abort(World& world);
    /// Pops the last undoable step, and returns the mark at which that step started.
    std::optional<Mark> takeLastStep();
    void forgetSteps(World& world);

    using Checkpoints = std::map<std::string, Checkpoint, std::less<>>;
    Checkpoints checkpoints;

private:
    void end(Ending ending);

    std::vector<Mark> starts_;
    std::size_t undoable_ = 0;
    Transaction transaction_ = Transaction::none;
    Mark transactionStart_{};
    Ending lastEnding_ = Ending::none;
};

}  // namespace satchel::core
