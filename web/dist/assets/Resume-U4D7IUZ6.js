import{a as o}from"./chunk-3QUCD52Y.js";import"./chunk-IU52KZUL.js";import"./chunk-P2OXVPIW.js";import"./chunk-M6FJCQA4.js";export{o as Resume};
