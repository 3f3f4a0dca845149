#include "scenes/entity_loading.hpp"

#include "rules/after_effects.hpp"
#include "rules/components.hpp"
#include "rules/entity_building.hpp"
#include "rules/stats.hpp"
#include "scenes/catalog_reading.hpp"
#include "scenes/scene_shape.hpp"

namespace satchel::core {
namespace {

class EntityLoader {
public:
    EntityLoader(Reader& reader, World& world)
        : reader_(reader), world_(world), act_(world, {}, outcome_, log_) {}

    std::vector<Trigger> load(Value& scene) {
        ownDefinitions_ = ownEntitiesOf(scene);
        std::vector<EntityId> declared;
        // Every id exists from the start, so that entities can name each other in any order.
        forEachDefinition(reader_, scene, entitiesKey, limits::entities, [&](const Member& member) {
            declared.push_back(world_.announce(member.key));
            pending_.push_back({&member, Stage::waiting});
        });
        declareAliases();
        // Build in order of id, so that generated entities get the same numbers however the file is ordered.
        std::ranges::stable_sort(declared, {}, [&](EntityId entity) {
            return std::string_view(pending_[entity.index()].definition->key);
        });
        for (const EntityId entity : declared) {
            buildOnce(entity, 0);
            world_.forgetBefore(world_.mark());
        }
        for (const EntityId entity : declared) {
            checkOnceAllAreBuilt(entity);
        }
        tryItemsThatAreEntities();
        return std::move(log_.triggers);
    }

private:
    enum class Stage : std::uint8_t { waiting, building, built, faulty };
    struct Pending {
        const Member* definition;
        Stage stage;
    };

    static Value::Map* ownEntitiesOf(Value& scene) {
        Value::Map* keys = scene.ownMembers();
        const Member* entities = scene.findMember(entitiesKey);
        return keys != nullptr && entities != nullptr
                   ? (*keys)[static_cast<std::size_t>(entities - keys->data())].value.ownMembers()
                   : nullptr;
    }

    /// An id wins over an alias, and an alias that two entities have is an error.
    void declareAliases() {
        if (world_.catalog().components.contains("aliases")) {
            return;
        }
        TextMap<std::string> idByAlias;
        for (const Pending& pending : pending_) {
            const std::string& id = pending.definition->key;
            const Value& written = pending.definition->value["aliases"];
            for (const Value& alias : written.isScalar() ? Value::List{written} : written.elements()) {
                reader_.withinPath(entitiesKey, id, [&] { declareAlias(id, alias, idByAlias); });
            }
        }
        if (!idByAlias.empty()) {
            world_.setEntityAliases(std::move(idByAlias));
        }
    }

    void declareAlias(const std::string& id, const Value& written, TextMap<std::string>& idByAlias) {
        const std::string alias = foldCase(trim(written.text()));
        if (alias.empty() || alias == id) {
            return;
        }
        if (world_.findEntity(alias)) {
            reader_.warn(written.position(),
                         formatted("the alias {} is the id of another entity, which wins", cite(alias)));
        } else if (const std::string& owner = idByAlias.try_emplace(alias, id).first->second; owner != id) {
            failAt(written.position(), "{} is an alias of {} already", cite(alias), owner);
        }
    }

    /// Frees a built entity's definition, except for the keys that the final checks read. A document is as
    /// large as its world, so the document is freed while the world grows.
    void release(const Member& definition) {
        if (ownDefinitions_ == nullptr) {
            return;
        }
        Value& keys =
            (*ownDefinitions_)[static_cast<std::size_t>(&definition - ownDefinitions_->data())].value;
        Value kept;
        for (const Member& member : keys.members()) {
            if (member.key == "at" || member.key == "place" || member.key == historyKey) {
                kept.addMember(member);
            }
        }
        keys = std::move(kept.at(keys.position()));
    }

    /// Runs `work`, reports its errors, and returns true if there were none.
    template <class Work>
    bool attempt(std::string_view section, const std::string& id, SourcePosition position, Work work) {
        const std::size_t errorsBefore = reader_.errors.size();
        reader_.withinPath(section, id, [&] {
            try {
                work();
            } catch (const DocumentError&) {
                throw;
            } catch (const StepError& error) {
                throw DocumentError(position, error.what(), error.code());
            }
        });
        return reader_.errors.size() == errorsBefore;
    }

    void buildOnce(EntityId entity, int depth) {
        if (pending_[entity.index()].stage != Stage::waiting) {
            return;
        }
        Pending& pending = pending_[entity.index()];
        const std::string& id = pending.definition->key;
        world_.update(entity, [&](Entity& blank) { blank.id = id; });
        pending.stage = Stage::building;
        EntitySpec spec;
        const SourcePosition position = pending.definition->value.position();
        const bool isSound = attempt(entitiesKey, id, position,
                                     [&] { readBlueprint(reader_, pending.definition->value, spec); }) &&
                             buildWhatItHolds(id, spec, depth) &&
                             attempt(entitiesKey, id, position, [&] { buildAndSettle(entity, spec); });
        pending.stage = isSound ? Stage::built : Stage::faulty;
        hasFaults_ = hasFaults_ || !isSound;
        release(*pending.definition);
    }

    bool buildWhatItHolds(const std::string& id, EntitySpec& spec, int depth) {
        bool isSound = true;
        spec.forEachStack([&](const StackRecord& stack) {
            const EntityId held =
                stack.entity.empty() ? EntityId() : world_.findEntity(idNamedBy(world_, stack.entity));
            if (held.index() >= pending_.size() || !isSound) {
                return;
            }
            isSound = attempt(entitiesKey, id, stack.position, [&] {
                if (pending_[held.index()].stage == Stage::building) {
                    failAt(stack.position, "{} would be inside itself", stack.entity);
                }
                if (depth > limits::nesting) {
                    failAt(stack.position, "containers within containers pass the limit of {} levels",
                           limits::nesting);
                }
            });
            if (isSound) {
                buildOnce(held, depth + 1);
                isSound = pending_[held.index()].stage == Stage::built;
            }
        });
        return isSound;
    }

    void buildAndSettle(EntityId entity, const EntitySpec& spec) {
        const Mark start = world_.mark();
        build(act_, entity, spec);
        settle(act_, start);
    }

    void checkOnceAllAreBuilt(EntityId entity) {
        const Pending& pending = pending_[entity.index()];
        const Value& keys = pending.definition->value;
        if (const Value& at = keys["at"]; pending.stage == Stage::faulty && at.isText()) {
            // An earlier fault in the entity may have hidden a fault in its `at`.
            attempt(entitiesKey, world_[entity].id, keys.position(),
                    [&] { requirePlace(world_, at.text(), at.position()); });
        }
        if (pending.stage == Stage::built && keys.find(historyKey) == nullptr) {
            attempt(entitiesKey, world_[entity].id, keys.position(), [&] {
                checkNamesApart(world_, entity, keys.position());
                // A place that failed to build would look like a bad reference, and its fault is already
                // reported.
                if (!hasFaults_) {
                    checkReferences(world_, entity, keys);
                }
            });
        }
    }

    void tryItemsThatAreEntities() {
        const std::vector<ItemDef>& items = world_.catalog().items;
        // An item that consists of more entities is not tried here. Its faults show when a copy is made.
        constexpr std::size_t largestTried = 1000;
        const bool isCatalogSound = reader_.errors.empty();
        for (std::size_t index = 0; isCatalogSound && index < items.size(); ++index) {
            if (const std::size_t size = items[index].entitiesInACopy;
                size > 0 && (size <= largestTried || size > limits::entities)) {
                const Act::Savepoint before = act_.savepoint();
                act_.entitiesInTheMaking = 0;
                attempt("items", items[index].id, items[index].entity->source.position(), [&] {
                    instantiate(act_, {ItemId(index), 1, {}, {}});
                });
                act_.rollBackTo(before);
            }
        }
    }

    Reader& reader_;
    World& world_;
    Outcome outcome_;
    StepLog log_;
    Act act_;
    /// By entity index.
    std::vector<Pending> pending_;
    /// Null if the document is shared, and so must not be freed.
    Value::Map* ownDefinitions_ = nullptr;
    bool hasFaults_ = false;
};

}  // namespace

std::vector<Trigger> loadEntities(Reader& reader, Value& scene, World& world) {
    return EntityLoader(reader, world).load(scene);
}

void checkNamesApart(const World& world, EntityId entity, SourcePosition position) {
    const auto rejectIfEntity = [&](const std::string& name) {
        if (world.findEntity(name)) {
            failAt(position, "{} is both an entity's id and the name of a container or order", cite(name));
        }
    };
    for (const ContainerId container : world[entity].containers().all) {
        rejectIfEntity(world[container].name);
    }
    for (const auto& [name, order] : world[entity].containers().orders) {
        rejectIfEntity(name);
    }
}

}  // namespace satchel::core
