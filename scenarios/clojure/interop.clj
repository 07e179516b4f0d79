(ns clojure.interop
  "What does a missing type hint cost?

  With the receiver's type known, a Java call is one invokevirtual. Without it, Clojure searches the
  class's methods on every call, which copies them all, and calls the one that fits by reflection.")

(def ^:private text "invokedynamic")

(defn ^:benchmark hinted []
  (.length ^String text))

(defn ^:benchmark reflective []
  (.length text))
