#pragma once

#include "runner/launching/launcher.h"

namespace kp {

/// Gives instrumented kernels their extra argument: room to record in for one launch, and none for the others.
class Watcher final : public RunObserver {
public:
    Watcher(const Device& device, Recorder recorder);

    cl_int launch(const ReadyLaunch& ready, cl::Event* event) override;
    /// After the run.
    Recording recording() const;

private:
    void beforeLaunch(const LaunchPlan& launch, const LaunchSizes& sizes, cl::Kernel& kernel);
    cl::Buffer bufferFor(const RecordingHeader& header) const;
    Bytes read(std::size_t offset, std::size_t size) const;

    const Device& m_device;
    Recorder m_recorder;
    Recording m_recording;
    cl::Buffer m_noRoom;
    cl::Buffer m_room;
};

} // namespace kp
