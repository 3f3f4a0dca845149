#pragma once

#include "base/files.hpp"
#include "scenario/stage.hpp"

namespace satchel::cli {

/// Keeps steps as a scenario that includes the scene. The file is whole after each step, so a kill loses
/// nothing.
class Recorder {
public:
    /// With an empty path it records nothing. Throws FileError.
    Recorder(std::string path, SceneOptions scene, const Documents& read);

    /// Starts the scenario anew, with these keys laid over the scene.
    void restart(const Value& overlay = {});
    /// The session's last step, written so that `run` gives it the same effect.
    void record(Session& session, const Step& step, Role role);
    void recordText(const Session& session, std::string_view text);

private:
    std::string entryFor(std::string_view text, bool isFirst) const;

    std::string path_;
    SceneOptions scene_;
    Descriptor file_;
    /// Where the last step ends, and what closes the file begins.
    std::size_t stepsEnd_ = 0;
    bool hasSteps_ = false;
};

}  // namespace satchel::cli
