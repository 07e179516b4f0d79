(ns clojure.depth
  "Does a recursive lazy sequence use more stack the further it is walked?

  Read the depth. The recursive call only makes a LazySeq and returns, so it is the walker's loop that
  drives each step. A body that returns another lazy sequence, as `filter` does for each element that it
  skips, is unwrapped by a loop in LazySeq itself.")

(defn- forever [x]
  (lazy-seq (cons x (forever x))))

(defn- nested [^long layers]
  (lazy-seq (if (zero? layers) (cons :x nil) (nested (dec layers)))))

(defn ^:benchmark walk-10 []
  (nth (forever :x) 10))

(defn ^:benchmark walk-10000 []
  (nth (forever :x) 10000))

(defn ^:benchmark nested-10 []
  (first (nested 10)))

(defn ^:benchmark nested-10000 []
  (first (nested 10000)))
