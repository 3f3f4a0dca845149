#include "session/timeline.hpp"

#include "base/errors.hpp"

namespace satchel::core {

void Timeline::requireNoTransaction(std::string_view verb) const {
    if (isInTransaction()) {
        fail(Code::notAllowed, "{} is not allowed inside a transaction; commit or roll back first", verb);
    }
}

void Timeline::begin(const World& world) {
    requireNoTransaction("begin");
    transaction_ = Transaction::open;
    transactionStart_ = world.mark();
}

void Timeline::end(Ending ending) {
    if (!isInTransaction()) {
        fail(Code::notAllowed, "there is no transaction to end; begin one first");
    }
    transaction_ = Transaction::none;
    lastEnding_ = ending;
}

void Timeline::commit(const World& world) {
    end(Ending::kept);
    if (world.mark() != transactionStart_) {
        record(transactionStart_);
    }
}

void Timeline::cancel() {
    end(Ending::undone);
}

void Timeline::abort(World& world) {
    if (transaction_ == Transaction::open) {
        world.rollBackTo(transactionStart_);
        transaction_ = Transaction::aborted;
    }
}

std::optional<Mark> Timeline::takeLastStep() {
    if (undoable_ == 0) {
        return std::nullopt;
    }
    const Mark start = starts_.back();
    starts_.pop_back();
    --undoable_;
    return start;
}

void Timeline::forgetSteps(World& world) {
    starts_.clear();
    undoable_ = 0;
    if (!isInTransaction()) {
        world.forgetBefore(world.mark());
    }
}

}  // namespace satchel::core
