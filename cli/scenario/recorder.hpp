#pragma once

#include "base/files.hpp"
#include "scenario/stage.hpp"

namespace satchel::cli {

/// Keeps steps as a scenario that includes the scene. The file is whole after each step, so a kill loses
/// nothing.
class Recorder {
public:
    /// With an empty path it records nothing. Throws FileError.
    Recorder(std::string path, SceneOptions scene);

    /// Starts the scenario anew, with these keys laid over the scene.
    void restart(const Value& overlay = {});
    /// The session's last step, written so that `run` gives it the same effect.
    void record(Session& session, const Step& step, Role role);
    void recordText(std::string_view text);

private:
    void append(std::string_view bytes);

    std::string path_;
    SceneOptions scene_;
    Descriptor file_;
    bool hasSteps_ = false;
};

}  // namespace satchel::cli
