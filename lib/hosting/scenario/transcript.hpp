#pragma once

#include <string>

#include "session/session.hpp"

namespace satchel::core {

enum class Format : std::uint8_t { text, json, jsonl, yaml };

struct Presentation {
    Format format = Format::text;
    std::vector<ShownPart> parts = {ShownPart::steps, ShownPart::state, ShownPart::tree};
    /// Whether the text format includes the messages of refusals.
    bool explains = false;
    /// Whether the only part is printed by itself, with no heading or key.
    bool isBare = false;
    /// If set, makes the tree that is shown in place of the player's tree.
    Nodes (*otherTree)(Session& session) = nullptr;
};

/// The output of `run`. Each step is appended as it is run, so that the caller can stream the output in
/// constant memory.
class Transcript {
public:
    Transcript(Presentation presentation, std::string& out)
        : presentation_(std::move(presentation)), out_(out), showsSteps_(shows(ShownPart::steps)) {}

    /// Adds the step that the session has just run.
    void addStep(const Session& session, std::string_view text) {
        if (showsSteps_) {
            appendStep(session, text);
        }
    }

    void finish(Session& session);

private:
    bool shows(ShownPart part) const { return contains(presentation_.parts, part); }
    void appendStep(const Session& session, std::string_view text);
    Nodes treeOf(Session& session) const;
    void finishText(Session& session);
    void finishJson(const Value& rest);

    Presentation presentation_;
    std::string& out_;
    bool showsSteps_;
    bool hasSteps_ = false;
};

/// `format` must not be `text`.
std::string formatData(const Value& data, Format format);

}  // namespace satchel::core
