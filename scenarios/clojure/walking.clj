(ns clojure.walking
  "What does an element of a lazy sequence cost, the first time and the second?

  `lazy-seq` wraps its body in a function, the thunk, and hands that to a LazySeq. The first `seq` calls
  the thunk and keeps the Cons that it returns. Since Clojure 1.12 a LazySeq also makes itself a lock.
  Each walk here is over 1,000 elements, and only the first has anything to make.")

(defn- forever [x]
  (lazy-seq (cons x (forever x))))

(defn- thousandth [elements]
  (loop [cell (seq elements), position 1]
    (if (== position 1000) (first cell) (recur (next cell) (inc position)))))

(def ^:private a-list (apply list (repeat 1000 :x)))
(def ^:private walked (doto (forever :x) thousandth))

(defn ^:benchmark plain-list []
  (thousandth a-list))

(defn ^:benchmark first-walk []
  (thousandth (forever :x)))

(defn ^:benchmark second-walk []
  (thousandth walked))

(defn class-of-seq []
  (.getName (class (seq (forever :x)))))

(defn runs-before-and-after-each-use []
  (let [runs (atom 0)
        elements (lazy-seq (swap! runs inc) [:x])]
    [@runs (do (first elements) @runs) (do (first elements) @runs)]))
