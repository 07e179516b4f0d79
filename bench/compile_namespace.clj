;; Compiles one namespace ahead of time, with those it requires, and writes a JMH class for its benchmarks.
;; Arguments: the classes folder, an empty folder that is on the class path, the file, and all the sources.

(ns indybench.compile-namespace
  (:require [clojure.java.io :as io]
            [clojure.main :as main]
            [clojure.string :as str])
  (:import (clojure.asm ClassWriter Opcodes Type)
           (clojure.asm.commons GeneratorAdapter Method)
           (clojure.lang Compiler IFn LineNumberingPushbackReader)
           (java.io StringReader)))

(defn- reader [file]
  (LineNumberingPushbackReader. (StringReader. (str/replace (slurp file :encoding "UTF-8") #"\A\uFEFF" ""))))

(defn- declared-namespace [file]
  (let [form (try (read {:eof nil, :read-cond :allow} (reader file))
                  (catch RuntimeException _ nil))] ; the compiler will say what is wrong, and where
    (when (and (seq? form) (= 'ns (first form)) (symbol? (second form)))
      (symbol (name (second form))))))

(defn- namespace-of [file]
  (or (declared-namespace file)
      (-> (.getName file) (str/replace #"\.cljc?$" "") (str/replace #"[^\p{L}\p{N}]" "-") symbol)))

(defn- path-of [namespace]
  (-> (name namespace) (str/replace \- \_) (str/replace \. \/)))

(defn- source-path [file]
  (str (path-of (namespace-of file)) (re-find #"\.cljc?$" (.getName file))))

(defn- create [folder path]
  (doto (io/file folder path) io/make-parents))

(defn- benchmarks [namespace]
  (for [v (sort-by (comp (juxt :line :name) meta) (vals (ns-interns namespace)))
        :let [{:keys [benchmark arglists macro]} (meta v)]
        :when benchmark]
    (if (and (fn? @v) (not macro) (some empty? (or arglists [[]])))
      v
      (throw (IllegalArgumentException. (str (symbol v) " is marked ^:benchmark, so it must be a function"
                                             " of no arguments"))))))

(defn- class-with-static-body
  "The compiled class whose `Object invokeStatic()` is this function's body. A closure has none."
  [classes function]
  (let [path (Type/getInternalName (class function))]
    (when (and (.exists (io/file classes (str path ".class")))
               (some #(and (= "invokeStatic" (.getName %)) (= "()Ljava/lang/Object;" (Type/getMethodDescriptor %)))
                     (.getDeclaredMethods (class function))))
      path)))

(defn- method [writer access signature write-body]
  (let [code (GeneratorAdapter. access (Method/getMethod signature) nil nil writer)]
    (write-body code)
    (.returnValue code)
    (.endMethod code)))

(defn- push-var [code namespace var-name]
  (.visitLdcInsn code (str namespace))
  (.visitLdcInsn code (str var-name))
  (.invokeStatic code (Type/getType "Lclojure/java/api/Clojure;")
                 (Method/getMethod "clojure.lang.IFn var(Object, Object)")))

(defn- jmh-class
  "A @State that requires the namespace, keeps each function in a constant and calls it from a @Benchmark."
  [classes path namespace vars]
  (let [writer (ClassWriter. ClassWriter/COMPUTE_MAXS)
        self (Type/getObjectType path)
        ifn (Type/getType IFn)
        member #(str (munge (:name (meta %))) "_")] ; never a Java keyword
    (.visit writer Opcodes/V1_8 Opcodes/ACC_PUBLIC path nil "java/lang/Object" nil)
    (doto (.visitAnnotation writer "Lorg/openjdk/jmh/annotations/State;" true)
      (.visitEnum "value" "Lorg/openjdk/jmh/annotations/Scope;" "Thread")
      .visitEnd)
    (method writer Opcodes/ACC_PUBLIC "void <init>()"
            #(doto % .loadThis (.invokeConstructor (Type/getType Object) (Method/getMethod "void <init>()"))))
    (method writer Opcodes/ACC_STATIC "void <clinit>()"
            (fn [code]
              (doto code
                (push-var 'clojure.core 'require)
                (.visitLdcInsn (str namespace))
                (.invokeStatic (Type/getType "Lclojure/lang/Symbol;")
                               (Method/getMethod "clojure.lang.Symbol intern(String)"))
                (.invokeInterface ifn (Method/getMethod "Object invoke(Object)"))
                .pop)
              (doseq [v vars]
                (doto code
                  (push-var namespace (:name (meta v)))
                  (.invokeInterface (Type/getType "Lclojure/lang/IDeref;") (Method/getMethod "Object deref()"))
                  (.checkCast ifn)
                  (.putStatic self (member v) ifn)))))
    (doseq [v vars]
      (.visitField writer (+ Opcodes/ACC_STATIC Opcodes/ACC_FINAL) (member v) (.getDescriptor ifn) nil nil)
      (method writer Opcodes/ACC_PUBLIC (str "Object " (member v) "()")
              (fn [code]
                (.visitEnd (.visitAnnotation code "Lorg/openjdk/jmh/annotations/Benchmark;" true))
                (doto (.visitAnnotation code "Lindybench/Function;" true)
                  (.visit "name" (str namespace "." (:name (meta v))))
                  (.visit "body" (or (class-with-static-body classes @v) ""))
                  .visitEnd)
                (.getStatic code self (member v) ifn)
                (.invokeInterface code ifn (Method/getMethod "Object invoke()")))))
    (.toByteArray writer)))

(defn- compile-namespace [classes staging file sources]
  ;; `require` finds a source only under its namespace's name, and the user's files may be anywhere.
  (doseq [source sources]
    (when (and (not= source file) (= (source-path source) (source-path file)))
      (throw (IllegalArgumentException. (str source " has the same namespace, " (namespace-of file)))))
    (io/copy (reader source) (create staging (source-path source)) :encoding "UTF-8"))
  (let [namespace (namespace-of file)
        path (str "indybench/" (path-of namespace) "__jmh")]
    (binding [*ns* (create-ns namespace), *compile-files* true, *compile-path* (str classes)]
      (when-not (declared-namespace file) (refer-clojure))
      (Compiler/compile (reader file) (source-path file) (.getName file)))
    (io/copy (jmh-class classes path namespace (benchmarks namespace)) (create classes (str path ".class")))))

(let [[classes staging file & sources] (map io/file *command-line-args*)]
  (try
    (compile-namespace classes staging file sources)
    (System/exit 0) ; whatever threads the namespace has started
    (catch Throwable error
      (println (str file ":"))
      (println (main/err->msg error))
      (System/exit 1))))
