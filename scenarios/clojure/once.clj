(ns clojure.once
  "What does ^:once do to the function that `lazy-seq` makes?

  Read the live bytes. It does not stop a second call: LazySeq does that, by dropping the function. It
  promises the compiler that there will be none, so a captured value can be cleared at its last use, like
  a local. A plain function holds what it captured, here the head of a sequence, for as long as it runs."
  (:import clojure.lang.LazySeq))

(defn- forever [x]
  (lazy-seq (cons x (forever x))))

(defn ^:benchmark plain []
  (let [elements (forever :x)]
    (first (LazySeq. (fn* [] (list (nth elements 10000)))))))

(defn ^:benchmark once []
  (let [elements (forever :x)]
    (first (LazySeq. (^:once fn* [] (list (nth elements 10000)))))))

(def ^:private runs (atom 0))

(defn- runs-in-two-uses [use thing]
  (reset! runs 0)
  (use thing)
  (use thing)
  @runs)

(defn runs-of-a-once-function []
  (runs-in-two-uses #(%) (^:once fn* [] (swap! runs inc))))

(defn runs-of-a-plain-function-in-a-lazy-seq []
  (runs-in-two-uses seq (LazySeq. (fn* [] [(swap! runs inc)]))))

(defn captured-value-in-two-calls []
  (let [value (identity :x)
        function (^:once fn* [] value)]
    [(function) (function)]))
