#pragma once

#include <functional>

#include "base/errors.hpp"
#include "model/catalog.hpp"
#include "model/specs.hpp"

namespace satchel::core {

class World;

struct Problem {
    SourcePosition position;
    std::string message;
    Code code = Code::badArgument;
    /// Problems with the same cause are shown as one. A warning's cause defaults to its message.
    std::string cause = {};
};

inline Problem problemOf(const DocumentError& error) {
    return {error.position(), error.what()};
}

/// Parses the script text inside definitions. language/ supplies the functions, because schema/ may not
/// depend on language/.
struct Compiler {
    std::function<std::shared_ptr<const Step>(const Value&)> hookStep;
    std::function<std::shared_ptr<const Condition>(const Value&)> condition;
};

enum class Leniency : std::uint8_t {
    strict,
    /// In a snapshot, state that play produced may break a rule that new scenes must follow.
    snapshot,
    /// Like `snapshot`, but the catalog may also have changed since the save. An unknown or retired item
    /// reads as no item.
    save,
};

/// What reading a document needs, and the problems that it has found so far.
class Reader {
public:
    explicit Reader(const Catalog& definitions, const Compiler* scriptCompiler = nullptr, Millis time = {})
        : catalog(&definitions), compiler(scriptCompiler), now(time) {}

    const Catalog* catalog;
    const Compiler* compiler;
    Millis now;
    Leniency leniency = Leniency::strict;
    /// If set, only the fields that play changes are read, onto the components that already exist.
    bool readsOnlyState = false;
    /// How many names in a save were left out because the scene does not know them.
    std::size_t namesLeftOut = 0;
    std::vector<Problem> errors;
    std::vector<Problem> warnings;
    /// Every hook step that was read, even if the definition that contains it had errors.
    HookSteps hookSteps;

    /// Runs `read` with `key` added to the path. A DocumentError is recorded as a problem, so that reading
    /// goes on.
    template <class Read>
    void within(std::string_view key, Read read) {
        path_.emplace_back(key.data(), key.size());
        try {
            read();
        } catch (const DocumentError& problem) {
            errors.push_back({problem.position(), withPath(problem.what()), problem.code()});
        }
        path_.pop_back();
    }

    template <class Read>
    void withinPath(std::string_view outer, std::string_view inner, Read read) {
        within(outer, [&] { within(inner, read); });
    }

    void error(SourcePosition position, std::string_view message) {
        errors.push_back({position, withPath(message)});
    }
    void warn(SourcePosition position, std::string_view message, std::string_view cause = {}) {
        warnings.push_back(
            {position, withPath(message), Code::badArgument, std::string(cause.empty() ? message : cause)});
    }
    /// Used when reading an argument of a step: throws the first problem as the step's error.
    void throwFirstError() const;

private:
    std::string withPath(std::string_view message) const;

    std::vector<std::string_view> path_;
};

[[noreturn]] void rejectKind(const Value& value, std::string_view wanted);
void requireMap(const Value& value);
void requireId(std::string_view id, SourcePosition position);
/// Checks the id of an item or a recipe, which can be any text that a display name can.
void requireOwnId(std::string_view id, SourcePosition position);

/// The item that a file means by this id or alias, or none.
ItemId itemNamedBy(const Catalog& catalog, const Value& name);

/// Reads a declared type onto `record`. records.cpp lists the types.
template <class T>
void readRecord(Reader& reader, const Value& value, T& record);

/// Reads an entity: its keys laid over its item's and its components', with all that these require.
void readBlueprint(Reader& reader, const Value& value, EntitySpec& spec);
/// Reads the keys that a step gives to an entity. Throws DocumentError for the first fault.
EntitySpec readBlueprintOfStep(const World& world, const Value& keys, const Compiler& compiler);

}  // namespace satchel::core
