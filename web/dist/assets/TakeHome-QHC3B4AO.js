import{a as o}from"./chunk-N6ZJ7IUS.js";import"./chunk-U4ZXT55R.js";import"./chunk-53VETL6X.js";export{o as TakeHomeDialog};
