#include <map>

#include "saves/entity_renaming.hpp"
#include "saves/id_collisions.hpp"
#include "saves/record_stacks.hpp"
#include "saves/returning_stacks.hpp"
#include "saves/set_aside.hpp"

namespace satchel::core {
namespace {

void requireBundle(const Value& bundle) {
    requireMap(bundle);
    requireMap(bundle["entities"]);
    requireMap(bundle["state"]);
    for (const std::string_view key : {"stacks", "gone"}) {
        if (!bundle[key].isNull() && !bundle[key].isList()) {
            rejectKind(bundle[key], "a list");
        }
    }
    for (const Value& entry : bundle["stacks"].elements()) {
        if (entry["stack"].isNull()) {
            failAt(entry.position(), "what is set aside under `stacks` must be a map with `stack`");
        }
    }
    for (const Member& record : bundle["entities"].members()) {
        requireMap(record.value);
    }
}

/// Merges a record's value for one key with the value that was set aside for that key.
Value joined(std::string_view key, Value inPlay, const Value& setAside) {
    if (inPlay.isNull()) {
        return setAside;
    }
    if (key == "wallet") {
        const double coins = inPlay["coins"].number() + setAside["coins"].number();
        return inPlay.set("coins", Value(coins).at(inPlay.position()));
    }
    if (key == "recipes" || key == "removed") {
        for (const Value& name : setAside.elements()) {
            inPlay.push(name);
        }
        return inPlay;
    }
    if (key == "defined") {
        return withMissingKeys(setAside, inPlay, 0);
    }
    const bool isByName = key == "fields" || key == "sections";
    return isByName ? withMissingKeys(std::move(inPlay), setAside, key == "fields" ? 1 : 0) : inPlay;
}

/// Merges two records of one entity. Where both have the same container, the stacks of `former` become loose.
Value withContentsOf(const Value& former, const Value& present) {
    Value whole = present;
    withStacksEdited(former, [&](const SavedSlot& where, const Value& stack) {
        const bool isSection = isSectionName(where.container);
        if (where.container.empty() ||
            (isSection ? present["sections"] : present).find(where.container) != nullptr) {
            addLooseStack(whole, stack);
        }
        return stack;
    });
    for (const Member& member : former.members()) {
        if (member.key != looseKey) {
            whole.set(member.key, joined(member.key, whole[member.key], member.value));
        }
    }
    return whole;
}

bool isOfFixedEntity(const Value& record) {
    return record.find("made") == nullptr && record.find("item") == nullptr && record.find("loot") == nullptr;
}

class Restorer {
public:
    Restorer(const World& scene, SavedRecords& saved)
        : scene_(scene), saved_(saved), gone_(saved.gone.begin(), saved.gone.end()) {
        for (std::size_t index = 0; index < saved.entities.size(); ++index) {
            recorded_.emplace(saved.entities[index].key, index);
        }
    }

    void restore(const Value& worldBundle) {
        requireBundle(worldBundle);
        for (const Value& id : worldBundle["gone"].elements()) {
            requireId(id.text(), id.position());
            gone_.insert(id.text());
        }
        const auto player = std::ranges::find(saved_.entities, saved_.player, &Member::key);
        const auto playerIndex = static_cast<std::size_t>(player - saved_.entities.begin());
        if (player != saved_.entities.end()) {
            saved_.stillSetAside = restoreInto(playerIndex, worldBundle, Owner::world);
        } else {
            restoreWithoutPlayer(worldBundle);
        }
        // Restoring a bundle appends records to the list, so the loop uses an index.
        for (std::size_t index = 0; index < saved_.entities.size(); ++index) {
            if (const Value bundle = saved_.entities[index].value[bundleKey]; !bundle.isNull()) {
                requireBundle(bundle);
                const Value rest = restoreInto(index, bundle, Owner::entity);
                saved_.entities[index].value.erase(bundleKey).addUnlessEmpty(bundleKey, rest);
            }
        }
        saved_.gone.assign(gone_.begin(), gone_.end());
        followAliases(scene_, saved_);
        mergeRenamedHolders();
        sortOutGone();
    }

private:
    enum class Owner : std::uint8_t { entity, world };

    bool isPortableInScene(const std::string& id) const {
        const EntityId entity = scene_.findEntity(scene_.idForAlias(id));
        return entity && scene_[entity].item && !scene_[entity].isMade;
    }

    /// Whether the save has this entity as a fixed one, from a time when the scene had made it so.
    bool isRecordedAsFixed(const std::string& id) const {
        const auto found = recorded_.find(id);
        return found != recorded_.end() && isOfFixedEntity(saved_.entities[found->second].value);
    }

    /// Whether the id of a record that was set aside is in use. That includes a pile whose id is listed as
    /// gone: the pile that was picked up meanwhile was a different pile.
    bool isTaken(const Member& record) const {
        const bool rejoins = record.value[plainCopyKey].isTrue() && isRecordedAsFixed(record.key);
        return (recorded_.contains(record.key) && !rejoins) ||
               (record.value.find("loot") != nullptr && gone_.contains(record.key));
    }

    /// Maps old ids to fresh ids. An entity that can exist by itself comes back under a fresh id if its own
    /// id is taken.
    std::map<std::string, std::string> freshIdsFor(const Value& records) {
        const Words inBundle = records.keys();
        std::set<std::string> ids(inBundle.begin(), inBundle.end());
        std::map<std::string, std::string> fresh;
        for (const Member& record : records.members()) {
            const Value& keys = record.value;
            const bool standsAlone =
                keys["made"].isTrue() || keys["heldBy"].isText() || !keys["loot"].isNull();
            if (isTaken(record) && standsAlone && keys.find(plainCopyKey) == nullptr) {
                fresh[record.key] = freshIds_.next(record.key, [&](const std::string& id) {
                    return !recorded_.contains(id) && !scene_.findEntity(id) && !gone_.contains(id) &&
                           ids.insert(id).second;
                });
            }
        }
        return fresh;
    }

    void bringBack(Member record) {
        saved_.broughtBack.insert(record.key);
        if (const auto [found, isNew] = recorded_.emplace(record.key, saved_.entities.size()); isNew) {
            saved_.entities.push_back(std::move(record));
        } else {
            Value& fixed = saved_.entities[found->second].value;
            fixed = withContentsOf(record.value, fixed.erase("at").erase("position").erase("spawn"));
        }
    }

    /// Without a player, nobody can receive the stacks that have no holder. Those stacks stay set aside, with
    /// the records of their entities.
    void restoreWithoutPlayer(const Value& bundle) {
        std::set<std::string> waiting;
        for (const Value& entry : bundle["stacks"].elements()) {
            waiting.insert(entry["stack"]["entity"].text());
        }
        Value returning;
        Value kept;
        for (const Member& record : bundle["entities"].members()) {
            std::string outermost = record.key;
            for (int level = 0; level <= limits::nesting && !waiting.empty() && !waiting.contains(outermost);
                 ++level) {
                outermost = bundle["entities"][outermost]["heldBy"].text();
            }
            (waiting.contains(outermost) ? kept : returning).addMember(record);
        }
        Value noHolder;
        kept.addAll(bringBackRecords(returning, freshIdsFor(returning), "", noHolder));
        saved_.stillSetAside.addUnlessEmpty("stacks", bundle["stacks"])
            .addUnlessEmpty("entities", kept)
            .addUnlessEmpty("state", bundle["state"]);
    }

    /// Returns the records that must stay set aside. `holder` is the record of the entity `holderId`.
    Value bringBackRecords(const Value& records, const std::map<std::string, std::string>& fresh,
                           const std::string& holderId, Value& holder) {
        const Words keys = records.keys();
        const std::set<std::string> inBundle(keys.begin(), keys.end());
        Value kept;
        for (Member record : records.members()) {
            // The holder's id may have changed since the record was set aside.
            if (const Value& heldBy = record.value["heldBy"];
                heldBy.isText() && !holderId.empty() && !inBundle.contains(heldBy.text())) {
                record.value.set("heldBy", holderId);
            }
            if (!fresh.empty()) {
                record.value = withEntitiesRenamed(record.value, renamingBy(fresh));
            }
            if (const auto found = fresh.find(record.key); found != fresh.end()) {
                bringBack({found->second, record.value.set("made", true)});
            } else if (isTaken(record) ||
                       (record.value[plainCopyKey].isTrue() && !isPortableInScene(record.key))) {
                kept.addMember(std::move(record));
            } else if (record.value[plainCopyKey].isTrue()) {
                replacePlainCopy(std::move(record), holder);
            } else {
                bringBack(std::move(record));
            }
        }
        return kept;
    }

    static Renaming renamingBy(const std::map<std::string, std::string>& fresh) {
        return [&fresh](const std::string& id) { return fresh.contains(id) ? fresh.at(id) : id; };
    }

    /// Turns the plain copy that stood in for this entity back into the entity. If the holder no longer has
    /// such a copy, the entity counts as gone, and the holder gets its coins.
    void replacePlainCopy(Member record, Value& holder) {
        const ItemId item = itemNamedBy(scene_.catalog(), record.value["item"]);
        bool isFound = false;
        Value splitOff;
        holder = withStacksEdited(holder, [&](const SavedSlot& /*where*/, const Value& stack) {
            if (isFound || !stack.isMap() || stack.find("entity") != nullptr || !item ||
                itemNamedBy(scene_.catalog(), stack["item"]) != item) {
                return stack;
            }
            isFound = true;
            const Value copy = Value(stack).set("count", 1).add("entity", record.key);
            splitOff = countOfSaved(stack) > 1 ? copy : Value();
            return splitOff.isNull() ? copy : Value(stack).set("count", countOfSaved(stack) - 1);
        });
        if (!splitOff.isNull()) {
            addLooseStack(holder, splitOff);
        }
        if (isFound) {
            record.value.erase(plainCopyKey);
            bringBack(std::move(record));
            return;
        }
        gone_.insert(record.key);
        if (record.value["wallet"]["coins"].number() > 0) {
            holder.set("wallet", joined("wallet", holder["wallet"], record.value["wallet"]));
        }
    }

    /// Returns the part of the state that must stay set aside.
    Value restoreState(const std::string& id, const Value& state, Value& record) const {
        Value kept;
        const bool hasOtherData = record.find("data") != nullptr || record["heldBy"].isText();
        for (const Member& member : state.members()) {
            const bool isOfTheCopy = member.key == "item" || member.key == "data";
            if ((member.key == carriedOffKey && !isPortableInScene(id)) || (isOfTheCopy && hasOtherData)) {
                kept.addMember(member);
            } else if (member.key == carriedOffKey) {
                record.erase("made").erase("replaces");
            } else {
                record.set(member.key,
                           isOfTheCopy ? member.value : joined(member.key, record[member.key], member.value));
            }
        }
        return kept;
    }

    /// Returns the part of the bundle that must stay set aside.
    Value restoreInto(std::size_t index, const Value& bundle, Owner owner) {
        const std::string id = saved_.entities[index].key;
        Value record = saved_.entities[index].value;
        Value kept;
        kept.addUnlessEmpty("state", restoreState(id, bundle["state"], record));
        const std::map<std::string, std::string> fresh = freshIdsFor(bundle["entities"]);
        Value::List entries = bundle["stacks"].elements();
        for (Value& entry : entries) {
            entry.set("stack", withEntityRenamedInStack(entry["stack"], renamingBy(fresh)));
        }
        record = withStacksReturned(scene_.catalog(), record, entries);
        kept.addUnlessEmpty("entities", bringBackRecords(bundle["entities"], fresh,
                                                         owner == Owner::entity ? id : "", record));
        saved_.entities[index].value = std::move(record);
        return kept;
    }

    /// The save may have records under both an entity's id and its alias, if the alias was added late or a
    /// patch has merged two chests. The entity then gets the contents and the coins of both.
    void mergeRenamedHolders() {
        if (scene_.entityAliases().empty()) {
            return;
        }
        std::map<std::string_view, Value*> recordById;
        for (Member& record : saved_.entities) {
            recordById.emplace(record.key, &record.value);
        }
        std::set<std::string> merged;
        for (const Member& record : saved_.entities) {
            const auto present = recordById.find(scene_.idForAlias(record.key));
            const bool isFixed = isOfFixedEntity(record.value) && record.value.find(bundleKey) == nullptr;
            if (isFixed && record.key != saved_.player && present != recordById.end() &&
                present->first != record.key) {
                *present->second = withContentsOf(record.value, *present->second);
                merged.insert(record.key);
            }
        }
        std::erase_if(saved_.entities, [&](const Member& record) { return merged.contains(record.key); });
    }

    /// Removes from `gone` the scene's entities that have a record. Ids that the scene lacks are set aside,
    /// because a later version of the scene may have them again.
    void sortOutGone() {
        std::set<std::string> inPlay;
        for (const Member& record : saved_.entities) {
            if (!record.value["made"].isTrue() && record.key != saved_.player) {
                inPlay.insert(record.key);
            }
        }
        Value unknown;
        std::erase_if(saved_.gone, [&](const std::string& id) {
            const bool isUnknown = !inPlay.contains(id) && !scene_.findEntity(id);
            if (isUnknown) {
                unknown.push(id);
            }
            return isUnknown || inPlay.contains(id);
        });
        saved_.stillSetAside.addUnlessEmpty("gone", std::move(unknown));
    }

    const World& scene_;
    SavedRecords& saved_;
    /// The index of each record in `saved_.entities`.
    std::map<std::string, std::size_t> recorded_;
    std::set<std::string> gone_;
    FreshIds freshIds_;
};

}  // namespace

void bringBackSetAside(const World& scene, const Value& worldBundle, SavedRecords& saved) {
    Restorer(scene, saved).restore(worldBundle);
}

}  // namespace satchel::core
