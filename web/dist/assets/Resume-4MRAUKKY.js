import{a as o}from"./chunk-DLITHIDJ.js";import"./chunk-6XQKFB5Q.js";import"./chunk-VJXQAMQL.js";export{o as Resume};
