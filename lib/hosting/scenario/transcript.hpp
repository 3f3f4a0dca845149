#pragma once

#include <functional>
#include <string>

#include "session/session.hpp"

namespace satchel::core {

enum class Format : std::uint8_t { text, json, jsonl, yaml };

struct Presentation {
    Format format = Format::text;
    std::vector<ShownPart> parts = {ShownPart::steps, ShownPart::state, ShownPart::tree};
    /// Whether text has the messages of refusals.
    bool explains = false;
    /// Whether its one part stands by itself, with no heading or key.
    bool isBare = false;
    /// What is shown in place of the player's tree, if anything is.
    Nodes (*otherTree)(Session& session) = nullptr;
};

/// What `run` prints. It appends each step as it comes, so that the caller can write it out and keep memory
/// flat.
class Transcript {
public:
    Transcript(Presentation presentation, std::string& out)
        : presentation_(std::move(presentation)), out_(out), showsSteps_(shows(ShownPart::steps)) {}

    /// The session's last step.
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

/// Data in any format but text.
std::string formatData(const Value& data, Format format);

}  // namespace satchel::core
