import{a as o}from"./chunk-B7MAG6OP.js";import"./chunk-ZHUFJIJM.js";import"./chunk-4D4FJYKK.js";export{o as TakeHomeDialog};
