#pragma once

#include "base/files.h"

#include <chrono>

// Small things that the layers above need of the operating system, so that they call none of it themselves.

namespace kp {

std::string machineName();
/// Those that this process is allowed to run on.
std::size_t usableCores();
bool isMainThread();
bool errorsGoToTerminal();

/// Replaces this process. `arguments` end in a null, and the first is overwritten.
[[noreturn]] void becomeProgram(const Path& program, char** arguments);

/// Loads a shared library for good, and finds a function in it.
void* functionInModule(const Path& module, const char* name);

/// Makes a write to a closed standard stream fail, where it would land in the next file or socket that is opened.
void reserveStandardStreams();
Descriptor standardInput();
Descriptor standardOutput();
/// After this long without a byte, a read ends as if the socket had closed.
void limitSilence(const Descriptor& socket, std::chrono::duration<double> longest);
/// Ends both directions, and with them the reads that other threads are in.
void hangUp(const Descriptor& socket);
/// Waits until the other end has closed, without reading.
void awaitHangUp(const Descriptor& descriptor, int milliseconds);
/// Ends this process once the other end has closed, whatever its threads are then doing.
void endOnHangUp(const Descriptor& socket);

/// For memory that is about to be filled: page faults would otherwise take most of a large fill's time.
void preferHugePages(std::byte* memory, std::size_t size);

} // namespace kp
