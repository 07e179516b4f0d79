(ns clojure.concatenation
  "Can a lazy sequence overflow the stack?

  Read the depth. `(reduce concat ...)` wraps each result in the next, and the first element is at the
  bottom: asking for it realises every layer inside the one above. `(apply concat ...)` is one layer,
  however many parts it has.")

(defn- parts [n]
  (repeat n [:x]))

(defn ^:benchmark flat-100 []
  (first (apply concat (parts 100))))

(defn ^:benchmark stacked-10 []
  (first (reduce concat (parts 10))))

(defn ^:benchmark stacked-100 []
  (first (reduce concat (parts 100))))

(defn stacked-10000 []
  (try
    (first (reduce concat (parts 10000)))
    (catch StackOverflowError error
      (.getName (class error)))))
