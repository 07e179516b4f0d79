(ns clojure.spreading
  "What do `list`, `list*` and `apply` allocate to build (1 2 3 4)?

  `list` takes its arguments in an array and makes a cell for each. `list*` treats its last argument as
  the tail, so it shares that and makes cells only for the others. `apply` spreads its last argument in
  the same way, and then `list` copies the lot.")

(def ^:private tail '(3 4))

(defn ^:benchmark plain-list []
  (list 1 2 3 4))

(defn ^:benchmark list-star []
  (list* 1 2 tail))

(defn ^:benchmark apply-list []
  (apply list 1 2 tail))
