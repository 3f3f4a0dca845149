#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// Satchel's public API. Entities and items are named by their ids, and slots by their index in `inventory`.
/// A refusal by a rule of the game is a Result; an error in the call itself throws Error. Neither changes
/// anything.
namespace satchel {

class Error : public std::runtime_error {
public:
    Error(std::string code, const std::string& message)
        : std::runtime_error(message), code_(std::move(code)) {}

    /// A stable code, such as `unknown-item`; `bad-file` for a scene or save that does not load.
    const std::string& code() const { return code_; }

private:
    std::string code_;
};

struct Result {
    bool ok = false;
    /// The copies added, removed or moved, and those that were not; 0 where they do not apply.
    int count = 0;
    int remainder = 0;
    /// For a refusal: its stable code, such as `no-space`, and a sentence that says what would help.
    std::string reason;
    std::string message;
    /// For a question: its value, as JSON.
    std::string value;

    explicit operator bool() const { return ok; }
};

struct Item {
    std::string id;
    /// By default the id.
    std::string displayName = {};
    int maxStack = 1;
    /// Any other fields of an item in a scene, as a JSON object.
    std::string more = {};
};

struct Stack {
    std::string item;
    int count = 1;
    /// A JSON object; empty for plain copies.
    std::string data = {};

    bool operator==(const Stack&) const = default;

    /// As JSON, in the form that Satchel's own saves have.
    std::string toSave() const;
    /// The reverse. The item need not be registered.
    static Stack fromSave(std::string_view json);
};

/// A stack or nothing for each slot of a bag; for a grid, its stacks, oldest first.
using Inventory = std::vector<std::optional<Stack>>;
/// What is worn, by slot.
using Equipment = std::map<std::string, Stack>;

struct Change {
    std::string entity;
    std::string container;
    /// `3`, `s4` or `ring1`.
    std::string slot;
    std::optional<Stack> before;
    std::optional<Stack> after;
};

struct Event {
    std::string type;
    std::string entity;
    /// The whole event, as in a step's result.
    std::string json;
};

/// What one step, or one transaction, did.
struct Commit {
    std::vector<Change> changes;
    std::vector<Event> events;
};

/// A step of the script language, parsed once. It can run any number of times, in any world, on any thread.
class Step {
public:
    /// From its text, or from its JSON form.
    explicit Step(std::string_view text);

private:
    friend class World;
    struct Parsed;
    std::shared_ptr<const Parsed> parsed_;
};

/// Keeps a callback subscribed until it is destroyed. It may outlive its world.
class [[nodiscard]] Subscription {
public:
    Subscription() = default;
    Subscription(Subscription&&) noexcept = default;
    Subscription& operator=(Subscription&&) noexcept = default;
    Subscription(const Subscription&) = delete;
    Subscription& operator=(const Subscription&) = delete;
    ~Subscription() = default;

    /// It may be called from inside a callback.
    void unsubscribe() { listener_.reset(); }

private:
    friend class World;
    explicit Subscription(std::shared_ptr<void> listener) : listener_(std::move(listener)) {}
    std::shared_ptr<void> listener_;
};

/// Use a world from one thread at a time. Worlds, clones included, share nothing mutable.
class World {
public:
    /// With no items and no entities.
    World();
    /// A scene or a snapshot, with a save laid on it if one is given. The scene's script does not run.
    static World load(const std::filesystem::path& scene, const std::filesystem::path& save = {});
    /// A scene given as YAML or JSON text. Its includes are relative to the working folder.
    static World parse(std::string_view scene);

    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// The same state and checkpoints, without the subscribers and the steps to undo.
    World clone() const;
    /// What loading ignored, discarded or moved, a line each.
    const std::vector<std::string>& warnings() const;

    /// Adds an item to the catalog. Its id must be new.
    void registerItem(const Item& item);
    /// Gives an entity a bag of this size; what lay past the new end falls to the ground. An entity that does
    /// not exist is made, as a character, and is the default actor if the world has none.
    void declareInventory(std::string_view entity, int slots);

    /// As the verb `add`. `data` is a JSON object.
    Result addItem(std::string_view entity, std::string_view item, int count = 1, std::string_view data = {});
    /// As `remove`.
    Result removeItem(std::string_view entity, std::string_view item, int count = 1);
    /// As `move`: it moves, merges or swaps, by what the other slot holds.
    Result moveStack(std::string_view entity, int from, int to);
    /// As `split`; by default to the first empty slot.
    Result splitStack(std::string_view entity, int from, int count, std::optional<int> to = {});
    /// As `equip`; by default in the first slot that fits.
    Result equipItem(std::string_view entity, int from, std::string_view slot = {});
    /// As `unequip`.
    Result unequipItem(std::string_view entity, std::string_view slot);
    /// As `use`, on a target if one is named.
    Result activateItem(std::string_view entity, int from, std::string_view target = {});
    /// As `drop`; by default the whole stack.
    Result dropItem(std::string_view entity, int from, std::optional<int> count = {});
    /// The copies that the entity carries, not counting what it wears.
    std::int64_t countItem(std::string_view entity, std::string_view item) const;
    bool hasItem(std::string_view entity, std::string_view item) const;

    /// Any step, as the scene's author.
    Result run(const Step& step);
    /// A step in the player role: it cannot make items, and tells nothing that she cannot see.
    Result play(const Step& step);

    /// The dump, as JSON.
    std::string dumpState() const;
    /// The AI tree, as text; by default the default actor's. `run(Step("tree"))` gives it as JSON.
    std::string aiTree(std::string_view entity = {}) const;
    /// Each player step that would succeed now.
    std::vector<std::string> actions(std::string_view entity = {}) const;
    /// The dump's hash, at the cost of only what has changed since it was last asked for.
    std::string hash() const;

    // Callbacks run after the commit, in the order of subscription. They may read the world; a step from
    // inside one throws. An exception from one reaches the caller of the step, which stays committed.

    /// For each committed step or transaction that had changes or events.
    Subscription subscribe(std::function<void(Commit)> callback);
    /// Whenever the entity's `inventory` has changed.
    Subscription watchInventory(std::string_view entity, std::function<void(Inventory)> callback);
    /// Whenever the number that it carries of an item has changed.
    Subscription watchItemCount(std::string_view entity, std::string_view item,
                                std::function<void(std::int64_t)> callback);

    // For a game with its own save. The rules are those for loading Satchel's: what no longer fits goes to
    // free room or to the ground, a stack of an unknown item is discarded, and each of these is a warning in
    // the list given back. What a carried entity holds is not part of its stack; `run(Step("save"))` has all
    // of it.

    Inventory inventory(std::string_view entity) const;
    Equipment equipment(std::string_view entity) const;
    std::vector<std::string> restoreInventory(std::string_view entity, const Inventory& inventory);
    std::vector<std::string> restoreEquipment(std::string_view entity, const Equipment& equipment);

private:
    class Engine;
    explicit World(std::unique_ptr<Engine> engine);
    std::unique_ptr<Engine> engine_;
};

}  // namespace satchel
