#pragma once

#include <memory>
#include <utility>

namespace satchel::core {

/// The steps that a room's players have sent in a script, and that wait for `sync`. The hosting group
/// implements this class.
class SentSteps {
public:
    virtual ~SentSteps() = default;
    virtual std::unique_ptr<SentSteps> clone() const = 0;
    virtual bool isEmpty() const = 0;
    virtual void clear() = 0;
};

/// A pointer whose copy points to a clone, so that a copy of a session has sent steps of its own.
class OwnedSentSteps : public std::unique_ptr<SentSteps> {
public:
    OwnedSentSteps() = default;
    explicit OwnedSentSteps(std::unique_ptr<SentSteps> steps) : unique_ptr(std::move(steps)) {}
    OwnedSentSteps(const OwnedSentSteps& other) : unique_ptr(other ? other->clone() : nullptr) {}
    OwnedSentSteps(OwnedSentSteps&&) = default;
    OwnedSentSteps& operator=(OwnedSentSteps other) {
        swap(other);
        return *this;
    }
};

}  // namespace satchel::core
