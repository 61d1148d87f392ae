// Some of the combatants, in an order.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>
#include <utility>

#include "engine/world/combatants.hpp"

namespace respite {

/// It has its own room, since one blow can set off another.
class CreatureList {
  /// An index, multiplied out to words. One instruction then finds the creature, where a byte's index takes
  /// three.
  enum class Entry : std::uint16_t {};
  static constexpr std::size_t kWord = alignof(Creature);
  static_assert(kMaxCombatants * sizeof(Creature) / kWord <= UINT16_MAX);

  static Entry entry_for(const Creature* creature) {
    return static_cast<Entry>(creature->index() * (sizeof(Creature) / kWord));
  }
  static Creature* find(Creature* everyone, Entry entry) {
    return reinterpret_cast<Creature*>(reinterpret_cast<std::byte*>(everyone) +
                                       static_cast<std::size_t>(entry) * kWord);
  }

 public:
  /// Gives a `Creature*` or a `Creature&`.
  template <class Element>
  class Iterator {
   public:
    using value_type = std::remove_reference_t<Element>;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(Creature* everyone, const Entry* at) : everyone_(everyone), at_(at) {}

    Element operator*() const {
      if constexpr (std::is_pointer_v<Element>)
        return find(everyone_, *at_);
      else
        return *find(everyone_, *at_);
    }
    Iterator& operator++() {
      ++at_;
      return *this;
    }
    Iterator operator++(int) { return {everyone_, at_++}; }
    bool operator==(const Iterator& other) const { return at_ == other.at_; }

   private:
    Creature* everyone_ = nullptr;
    const Entry* at_ = nullptr;
  };

  struct References {
    Iterator<Creature&> first;
    Iterator<Creature&> last;
    [[nodiscard]] Iterator<Creature&> begin() const { return first; }
    [[nodiscard]] Iterator<Creature&> end() const { return last; }
  };

  explicit CreatureList(Combatants& combatants) : everyone_(&combatants[0]) {}

  void add(const Creature* creature) { room_[size_++] = entry_for(creature); }
  void insert(int place, const Creature* creature) {
    for (int each = size_++; each > place; --each) room_[each] = room_[each - 1];
    room_[place] = entry_for(creature);
  }
  /// For a list that is in the order of the combatants.
  void insert_in_order(const Creature* creature) {
    insert(static_cast<int>(std::lower_bound(room_.begin(), room_.begin() + size_, entry_for(creature)) -
                            room_.begin()),
           creature);
  }
  void remove(const Creature* creature) {
    Entry moved = room_[--size_];
    for (int place = size_; moved != entry_for(creature);) moved = std::exchange(room_[--place], moved);
  }
  void put(int place, const Creature* creature) { room_[place] = entry_for(creature); }
  void resize(int size) { size_ = size; }
  void keep(int most) { size_ = std::min(size_, most); }
  /// Keeps so many with the lowest keys, the lowest first. Ties go by the order of the combatants.
  template <class Key>
  void keep_lowest(int count, const Key& key) {
    std::ranges::partial_sort(room_.begin(), room_.begin() + count, room_.begin() + size_, {},
                              [&](Entry entry) { return std::pair(key(*find(everyone_, entry)), entry); });
    size_ = count;
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Creature* front() const { return (*this)[0]; }
  Creature* operator[](int place) const { return find(everyone_, room_[place]); }
  [[nodiscard]] Iterator<Creature*> begin() const { return {everyone_, room_.data()}; }
  [[nodiscard]] Iterator<Creature*> end() const { return {everyone_, room_.data() + size_}; }
  [[nodiscard]] References references() const {
    return {{everyone_, room_.data()}, {everyone_, room_.data() + size_}};
  }

 private:
  Creature* everyone_;
  int size_ = 0;
  std::array<Entry, kMaxCombatants> room_;
};

}  // namespace respite
