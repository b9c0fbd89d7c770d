#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace kp {

template <class List, class Value>
bool contains(const List& list, const Value& value) {
    return std::find(std::begin(list), std::end(list), value) != std::end(list);
}

template <class List, class Function>
auto mapped(const List& list, Function function) {
    std::vector<std::decay_t<decltype(function(*std::begin(list)))>> result;
    result.reserve(std::size(list));
    for (const auto& item : list)
        result.push_back(function(item));
    return result;
}

template <class Item>
void append(std::vector<Item>& list, const std::vector<Item>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

/// The item whose `name` member is `name`, or null.
template <class List>
auto* findNamed(List& list, std::string_view name) {
    const auto found = std::find_if(list.begin(), list.end(), [&](const auto& item) { return item.name == name; });
    return found == list.end() ? nullptr : &*found;
}

template <class List>
std::vector<std::string> namesOf(const List& list) {
    return mapped(list, [](const auto& item) { return std::string(item.name); });
}

template <class List>
void eraseNamed(List& list, const std::string& name) {
    std::erase_if(list, [name](const auto& item) { return item.name == name; });
}

/// One visitor made of several lambdas.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

} // namespace kp
