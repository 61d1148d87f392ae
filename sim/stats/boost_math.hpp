// Include this before any of Boost.Math, which must give the same digits on every processor.
#pragma once

// The guard of its sums for SSE2 alone, which would change the last digit of one interval in a million.
#define BOOST_MATH_SPECIAL_FUNCTIONS_LANCZOS_SSE2

#include <boost/math/policies/policy.hpp>

namespace respite::stats {

/// Long doubles would be slow, and differ between processors.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

}  // namespace respite::stats
