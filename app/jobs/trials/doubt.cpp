#include "jobs/trials/doubt.h"

#include "base/lists.h"

namespace kp {
namespace {

std::string_view explanationOf(Weakness weakness) {
    switch (weakness) {
    case Weakness::None: break;
    case Weakness::Zeros:
        return "its reference is nothing but zeros, which work that is left out would give too. Give the inputs an "
               "init that is not zero, or name the results that count in [expect]";
    case Weakness::NotFinite:
        return "its reference is mostly NaN or infinity, which wrong arithmetic would give too. Give the inputs values "
               "that lead to finite results";
    case Weakness::AsStarted:
        return "it matches its reference before the run, so a kernel that does nothing would pass. Give it another "
               "init or a tighter tolerance";
    case Weakness::Uniform:
        return "its reference is the same in every element, so values in the wrong places would pass. Give the inputs "
               "varied values, or state the right ones in [expect]";
    }
    return "its size or type follows the values that are tried, so the reference has nothing to hold it against. State "
           "the right results in [expect]";
}

} // namespace

Message Doubt::message() const {
    return {Severity::Warning, fmt::format("{} cannot be verified: {}.", buffer, explanationOf(weakness))};
}

Strings buffersOf(const Doubts& doubts) {
    Strings names;
    for (const Doubt& doubt : doubts)
        if (!contains(names, doubt.buffer))
            names.push_back(doubt.buffer);
    return names;
}

std::string describe(const Doubts& doubts) {
    return join(buffersOf(doubts), ", ") + " cannot be verified";
}

} // namespace kp
