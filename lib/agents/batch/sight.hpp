#pragma once

#include "batch/census_of_tasks.hpp"

namespace satchel::core {

/// What a player has and sees now, looked up by the words of a census. A Sight is meant to be refilled many
/// times, and reuses its memory.
class Sight {
public:
    enum class Where : std::uint8_t { carried, worn, elsewhere, onSale };

    struct Copies {
        KindId kind;
        Where where;
        int count;
    };

    /// The single copy that a word clearly refers to, among either the player's own copies or all the others.
    struct Candidate {
        bool isMeant = false;
        /// True if the word could refer to several copies, or matches by a name that is something else's id.
        /// Only running the step can then tell what is meant.
        bool isInDoubt = false;
        Spot spot = {};
    };

    /// Everything that a word could refer to. It may include too much, but never too little.
    struct Meaning {
        WordId word;
        Candidate own = {};
        Candidate other = {};
        /// The entity in sight whose id is this word.
        EntityId thing = {};
        /// Whether the word is the name of an entity, an exit or one of the player's containers.
        bool isAName = false;
    };

    void fill(const CensusOfTasks& census, const World& world, EntityId player);

    const std::vector<Copies>& stacks() const { return stacks_; }
    const std::vector<Meaning>& meanings() const { return meanings_; }
    /// Returns null if the word refers to nothing now.
    const Meaning* find(WordId word) const {
        const std::uint32_t index = indexByWord_[word.index()];
        return index < meanings_.size() && meanings_[index].word == word ? &meanings_[index] : nullptr;
    }

private:
    /// Caches an entity's words. A record is immutable, so its words are looked up only once.
    struct WordsOfEntity {
        Shared<Entity> record;
        WordId id;
        WordId name;
    };

    Meaning& meaningOf(WordId word);
    WordsOfEntity& wordsOf(EntityId entity);
    void noteName(WordId word);
    void noteCopies(const Stack& stack, Where where, Spot spot);
    void noteThing(EntityId id, EntityId player);
    void noteSurroundings(EntityId player);

    const CensusOfTasks* census_ = nullptr;
    const World* world_ = nullptr;
    std::vector<Copies> stacks_;
    std::vector<EntityId> things_;
    std::vector<Meaning> meanings_;
    /// The index of each word in `meanings_`. As in a sparse set, an entry is valid only if the meaning that
    /// it points to has the same word, so entries never need clearing.
    std::vector<std::uint32_t> indexByWord_;
    std::vector<WordsOfEntity> wordsByEntity_;
};

}  // namespace satchel::core
