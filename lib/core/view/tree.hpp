#pragma once

#include "model/world.hpp"
#include "moves/move_table.hpp"
#include "moves/phrasing.hpp"
#include "view/nodes.hpp"

namespace satchel::core {

/// What an actor sees and might do. The tree is built as text, which is the form that agents read most, and
/// the other forms are derived from a table of its lines. A Tree reuses its buffers, so it can be rendered
/// repeatedly without allocating.
class Tree {
public:
    /// Without an actor the tree is empty. The tree's actions are the hints that the kinds in `moves` give.
    void render(const World& world, EntityId actor, const MoveTable& moves, RecentWords* recent = nullptr);
    /// Like `render`, but also shows what the actor cannot see: the other places, and what is hidden.
    void renderWholeWorld(const World& world, EntityId actor, const MoveTable& moves);

    const std::string& text() const { return text_; }
    Nodes nodes() const;
    Value toValue() const { return core::toValue(nodes()); }
    bool hasFact(std::string_view fact) const;

private:
    friend class TreeWriter;

    struct Piece {
        enum class Role : std::uint8_t { is, id, fact, action };
        Role role;
        std::size_t begin;
        std::size_t end;
    };

    std::string_view textOf(const Piece& piece) const {
        return std::string_view(text_).substr(piece.begin, piece.end - piece.begin);
    }

    std::string text_;
    std::vector<Piece> pieces_;
    std::vector<EntityId> things_;
};

}  // namespace satchel::core
