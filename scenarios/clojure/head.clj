(ns clojure.head
  "What does holding on to the head of a lazy sequence cost?

  Read the live bytes. Both walks allocate the same 10,000 elements. The compiler clears a local at its
  last use, so each cell is garbage once it is passed, unless the head is used again after the walk.")

(defn- forever [x]
  (lazy-seq (cons x (forever x))))

(defn ^:benchmark dropped []
  (let [elements (forever :x)]
    (first elements)
    (nth elements 10000)))

(defn ^:benchmark held []
  (let [elements (forever :x)]
    (nth elements 10000)
    (first elements)))
