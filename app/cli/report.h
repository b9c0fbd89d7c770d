#pragma once

#include "base/failure.h"

#include <nlohmann/json.hpp>

namespace kp {

using Json = nlohmann::ordered_json;

/// One answer of a command, in both of its forms.
struct Report {
    Status status = Status::Ok;
    Messages messages;
    Json fields = Json::object();
    std::string text; ///< For a person.

    void add(const Failure& failure);
    /// JSON is one line on standard output. Otherwise the messages go to standard error, as a compiler's do.
    void print(bool asJson) const;
};

/// The exit status of a command that would end with `exitCode`: a failure if its standard output was lost.
int finishOutput(int exitCode);

} // namespace kp
