import{a as o}from"./chunk-NL3ELQZN.js";import"./chunk-5OB2I4O6.js";import"./chunk-AC5JUXRK.js";export{o as Resume};
