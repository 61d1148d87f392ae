respite_library(
  desk
  PUBLIC respite::api
  PRIVATE respite::speed fmt::fmt)
