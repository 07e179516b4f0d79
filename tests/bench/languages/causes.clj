(ns causes)

(defn- from [n]
  (lazy-seq (cons n (from (inc n))))) ; lazy

(defn ^:benchmark walk []
  (first (from 1)))

(defn- size [text]
  (.length text)) ; reflective

(defn ^:benchmark reflective []
  (size "word"))
