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
/// When a rule of the game refuses a call, the call returns a Result that says why. A mistake in the call
/// itself throws Error. In both cases the world is unchanged.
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
    /// `count` is the number of copies added, removed or moved, and `remainder` the number that were not.
    /// Both are 0 where they do not apply.
    int count = 0;
    int remainder = 0;
    /// For a refusal: its stable code, such as `no-space`, and a sentence that says what would help.
    std::string reason;
    std::string message;
    /// For a step that asks a question: the answer, as JSON.
    std::string value;

    explicit operator bool() const { return ok; }
};

struct Item {
    std::string id;
    /// Defaults to the id.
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

    /// Returns the stack as JSON, in the form that Satchel's own saves use.
    std::string toSave() const;
    /// Parses the JSON that toSave returns. The item need not be registered.
    static Stack fromSave(std::string_view json);
};

/// A stack or nothing for each slot of a bag; for a grid, its stacks, oldest first.
using Inventory = std::vector<std::optional<Stack>>;
/// What is worn, by slot.
using Equipment = std::map<std::string, Stack>;

struct Change {
    std::string entity;
    std::string container;
    /// The slot's name, such as `3`, `s4` or `ring1`.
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
    /// Parses a step from its text or from its JSON form.
    explicit Step(std::string_view text);

private:
    friend class World;
    struct Parsed;
    std::shared_ptr<const Parsed> parsed_;
};

/// Keeps a callback subscribed until the subscription is destroyed. A subscription may outlive its world.
class [[nodiscard]] Subscription {
public:
    Subscription() = default;
    Subscription(Subscription&&) noexcept = default;
    Subscription& operator=(Subscription&&) noexcept = default;
    Subscription(const Subscription&) = delete;
    Subscription& operator=(const Subscription&) = delete;
    ~Subscription() = default;

    /// This is safe to call from inside a callback.
    void unsubscribe() { listener_.reset(); }

private:
    friend class World;
    explicit Subscription(std::shared_ptr<void> listener) : listener_(std::move(listener)) {}
    std::shared_ptr<void> listener_;
};

/// Use a world from one thread at a time. Worlds, clones included, share nothing mutable.
class World {
public:
    /// Creates a world with no items and no entities.
    World();
    /// Loads a scene or a snapshot, and applies a save if one is given. The scene's script does not run.
    static World load(const std::filesystem::path& scene, const std::filesystem::path& save = {});
    /// Loads a scene from YAML or JSON text. Its includes are relative to the working folder.
    static World parse(std::string_view scene);

    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Returns a world with the same state and checkpoints, but no subscribers and no undo history.
    World clone() const;
    /// One line for each thing that loading ignored, discarded or moved.
    const std::vector<std::string>& warnings() const;

    /// Adds an item to the catalog. Its id must be new.
    void registerItem(const Item& item);
    /// Gives an entity a bag of this size. Stacks past the new end fall to the ground. If the entity does not
    /// exist, it is created as a character, and becomes the default actor if the world has none.
    void declareInventory(std::string_view entity, int slots);

    /// Runs the verb `add`. `data` is a JSON object.
    Result addItem(std::string_view entity, std::string_view item, int count = 1, std::string_view data = {});
    /// Runs the verb `remove`.
    Result removeItem(std::string_view entity, std::string_view item, int count = 1);
    /// Runs the verb `move`, which moves, merges or swaps, depending on what slot `to` holds.
    Result moveStack(std::string_view entity, int from, int to);
    /// Runs the verb `split`. `to` defaults to the first empty slot.
    Result splitStack(std::string_view entity, int from, int count, std::optional<int> to = {});
    /// Runs the verb `equip`. `slot` defaults to the first slot that fits.
    Result equipItem(std::string_view entity, int from, std::string_view slot = {});
    /// Runs the verb `unequip`.
    Result unequipItem(std::string_view entity, std::string_view slot);
    /// Runs the verb `use`, on a target if one is named.
    Result activateItem(std::string_view entity, int from, std::string_view target = {});
    /// Runs the verb `drop`. `count` defaults to the whole stack.
    Result dropItem(std::string_view entity, int from, std::optional<int> count = {});
    /// The copies that the entity carries, not counting what it wears.
    std::int64_t countItem(std::string_view entity, std::string_view item) const;
    bool hasItem(std::string_view entity, std::string_view item) const;

    /// Runs any step, as the scene's author.
    Result run(const Step& step);
    /// Runs a step as a player. The step cannot create items, and reveals nothing that the player cannot see.
    Result play(const Step& step);

    /// The dump, as JSON.
    std::string dumpState() const;
    /// The entity's AI tree, as text. `entity` defaults to the default actor. `run(Step("tree"))` returns the
    /// tree as JSON.
    std::string aiTree(std::string_view entity = {}) const;
    /// Each player step that would succeed now.
    std::vector<std::string> actions(std::string_view entity = {}) const;
    /// The dump's hash. Only what has changed since the previous call is hashed again.
    std::string hash() const;

    // Callbacks run after the commit, in the order of subscription. A callback may read the world, but
    // running a step inside a callback throws. An exception from a callback reaches the caller of the step,
    // and the step stays committed.

    /// Calls back for each committed step or transaction that had changes or events.
    Subscription subscribe(std::function<void(Commit)> callback);
    /// Calls back whenever the entity's `inventory` has changed.
    Subscription watchInventory(std::string_view entity, std::function<void(Inventory)> callback);
    /// Calls back whenever the number of copies of the item that the entity carries has changed.
    Subscription watchItemCount(std::string_view entity, std::string_view item,
                                std::function<void(std::int64_t)> callback);

    // These functions are for a game that has its own save format. Restoring follows the rules for loading a
    // Satchel save: a stack that no longer fits goes to free room or to the ground, and a stack of an unknown
    // item stays out of play. The returned list has a warning for each such stack. A carried entity's
    // contents are not part of its stack; `run(Step("save"))` includes them.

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
